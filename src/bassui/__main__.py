from bassui.cli import main

main()
