from sabr.cli import main

main()
