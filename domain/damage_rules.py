"""What hits do to a ship, where its system says more than damaged or destroyed."""


class DamageRules:
    pass
