language: python
library: Celery
reference: https://docs.celeryq.dev/en/stable/userguide/tasks.html

aliases:
  celery.app.task: celery
  celery.app.shared_task: celery.shared_task
  celery.utils.log.get_task_logger: logging.getLogger

types:
  - name: [celery.Celery, celery.Task]

values:
  - {name: celery.current_app, value: object("celery.Celery"), once: true}
  - {name: celery.Celery.conf, value: object("celery.Config")}
  - {name: celery.Celery.Task, value: lib("celery.Task")}
  - {name: [celery.Task.request, celery.AsyncResult.id, celery.AsyncResult.state, celery.AsyncResult.status], value: 'generated(`[\w-]+`)'}

functions:
  - name: [celery.Celery, celery.Celery.config_from_object, celery.Celery.autodiscover_tasks, celery.Celery.start,
           celery.Celery.set_default, celery.Config.update, celery.Task.update_state]
  - name: [celery.shared_task, celery.Celery.task]
    params: [f, "**options"]
    do: |
      declare := func(f) { return celery_task(f, options) }
      return cond(f == nil, declare, declare(f))
  - name: [celery.Task.@call, celery.Task.run]
    params: ["*args", "**named"]
    do: return apply(self._f, cond(self._bound, web_chain(list(self), args), args), named)
  - name: celery.Task.delay
    params: ["*args", "**named"]
    do: return celery_send(self, args, named)
  - name: [celery.Task.apply_async, celery.Task.apply]
    params: [args, kwargs]
    do: return celery_send(self, args || list(), kwargs || dict())
  - name: celery.Celery.send_task
    params: [name, args, kwargs]
    do: |
      for _, task := range state.celery_tasks || list() {
        if task.name == name { celery_send(task, args || list(), kwargs || dict()) }
      }
    returns: object("celery.AsyncResult")
  # A signature is completed later, as by the task before it in a chain.
  - name: [celery.Task.s, celery.Task.si, celery.Task.signature]
    params: ["*args", "**named"]
    do: escape(func(rest ...any) { apply(self, web_chain(rest, args), named) })
    returns: unknown("a Celery signature", args, named)
  - name: celery.Task.retry
    do: throw(object("builtins.Exception"))

helpers:
  # Any client of the broker may send a task, so it is also an entry whose arguments were stored there.
  - name: celery_task
    params: [f, options]
    do: |
      if kind(f) != "function" { return unknown("a task that is no function", f) }
      task := object("celery.Task", "_f", f, "_bound", at(options, "bind", false))
      task.name = at(options, "name", concat(describe(f).module, ".", describe(f).name))
      state.celery_tasks = web_chain(state.celery_tasks, list(task))
      serve(func() {
        args := dict()
        for i, param := range describe(f).params {
          if i > 0 || !task._bound { put(args, param.name, stored(concat(task.name, ".", param.name))) }
        }
        protect("request", "the Celery worker", func() { apply(task, list(), args) })
      }, "job")
      return task
  - name: celery_send
    params: [task, args, named]
    do: |
      for i, param := range describe(task._f).params {
        position := cond(task._bound, i - 1, i)
        if position >= 0 { store(concat(task.name, ".", param.name), at(args, position, at(named, param.name, param.default_))) }
      }
      spawn(func() { protect("request", "the Celery worker", func() { apply(task, args, named) }) }, "thread")
      return object("celery.AsyncResult")
