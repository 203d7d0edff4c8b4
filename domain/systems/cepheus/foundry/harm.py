"""The damaged and destroyed parts of an actor, as `damage` and `destroy` name them."""

from collections.abc import Sequence


class Harm:
    def __init__(self) -> None:
        self.damaged: list[str] = []
        self._destroyed: list[str] = []
        self.remarks: list[str] = []

    def note(self, component: str, status: str, parts: Sequence[str]) -> None:
        if status not in ("damaged", "destroyed"):
            return
        if not parts:
            self.remarks.append(f"{component} is {status} in the file, which is not recorded.")
        elif status == "damaged":
            self.damaged += parts
        elif "bridge" in parts:
            self.damaged += parts
            self.remarks.append(f"{component} cannot be shot away, so it is recorded as damaged.")
        else:
            self._destroyed += parts

    @property
    def destroyed(self) -> list[str]:
        """A turret takes its weapons with it."""
        whole = set(self._destroyed)
        return [
            part for part in self._destroyed if "=+" not in part or part.split("=")[0] not in whole
        ]
