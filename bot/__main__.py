from bot.hosting.cli import main

raise SystemExit(main())
