"""Set up all that nlpviz needs in `.venv`, then open the app or run the tests.

python start.py [options of the nlpviz command]
python start.py test [options of pytest]
python start.py install
"""

# Even Python 2 must be able to read this file, to get as far as the message. The work is in bootstrap.py.

import os
import runpy
import sys

if not (3, 11) <= sys.version_info[:2] <= (3, 14):
    sys.exit(
        "nlpviz needs Python 3.11 to 3.14, and this is Python " + sys.version.split()[0] + ".\n"
        "Install one from https://www.python.org/downloads/ and name it in the command:\n"
        "  " + ("py -3.14" if os.name == "nt" else "python3.14") + " start.py"
    )

from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parent / "nlpviz/command/bootstrap.py"), run_name="__main__")
