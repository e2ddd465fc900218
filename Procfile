redis: PATH=.venv/bin:$PATH passto redis
router: PATH=.venv/bin:$PATH passto router
brain: PATH=.venv/bin:$PATH passto worker brain
builder: PATH=.venv/bin:$PATH passto worker builder
