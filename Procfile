redis: PATH=.venv/bin:$PATH exec passto redis
router: PATH=.venv/bin:$PATH exec passto router
brain: PATH=.venv/bin:$PATH exec passto worker brain
builder: PATH=.venv/bin:$PATH exec passto worker builder
