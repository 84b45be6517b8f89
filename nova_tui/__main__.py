import sys

from nova_tui.cli.main import main

sys.exit(main())
