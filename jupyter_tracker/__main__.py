from jupyter_tracker.cli import main

main()
