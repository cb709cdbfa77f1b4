from tests.translation.conftest import same_figures as same_figures
