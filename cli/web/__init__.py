"""The workbench: pages and forms over `Book`. See docs/game-night.md."""
