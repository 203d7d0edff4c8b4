from keelbook.cli.main import run

run()
