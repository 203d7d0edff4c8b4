"""The workbench: pages and forms over `Book`. See docs/browser.md."""
