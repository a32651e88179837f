from subword_tools.cli import main

main()
