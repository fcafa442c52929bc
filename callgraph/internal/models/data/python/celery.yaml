language: python
library: Celery
