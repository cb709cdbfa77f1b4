"""Every idea of a neural NLP course as a real model that you can open up.

Names load on first use, so importing the package is instant. `__init__.pyi` lists them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
