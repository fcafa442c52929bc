language: python
library: Celery
reference: https://docs.celeryq.dev/en/stable/userguide/tasks.html

aliases:
  celery.app.task: celery
  celery.app.shared_task: celery.shared_task
  celery.utils.log.get_task_logger: logging.getLogger

types:
  - name: celery.Celery
  - {name: celery.Task, extends: [broker.Task]}

values:
  - {name: celery.current_app, value: object("celery.Celery"), once: true}
  - {name: celery.Celery.conf, value: object("celery.Config")}
  - {name: celery.Celery.Task, value: lib("celery.Task")}
  - {name: celery.Task.request, value: 'object("celery.Context", "id", stored(celery_id_key(self)), "retries", py_some_int())'}
  - {name: celery.Context.*, value: unknown("a part of a Celery task's request")}
  - {name: [celery.AsyncResult.state, celery.AsyncResult.status], value: 'generated(`[\w-]+`)'}

functions:
  - name: [celery.Celery, celery.Celery.config_from_object, celery.Celery.autodiscover_tasks, celery.Celery.start,
           celery.Celery.set_default, celery.Config.update, celery.Task.update_state]
  - name: [celery.shared_task, celery.Celery.task]
    params: [f, "**options"]
    do: |
      declare := func(f) { return celery_task(f, options) }
      return cond(f == nil, declare, declare(f))
  - name: celery.Task.run
    params: ["*args", "**named"]
    do: return apply(self, args, named)
  - name: celery.Task.delay
    params: ["*args", "**named"]
    do: return celery_send(self, args, named)
  - name: [celery.Task.apply_async, celery.Task.apply]
    params: [args, kwargs, task_id]
    do: return celery_send(self, args || list(), kwargs || dict(), task_id)
  - name: celery.Celery.send_task
    params: [name, args, kwargs, countdown, eta, task_id]
    do: |
      for _, task := range state.celery_tasks || list() {
        if task.name == name { celery_send(task, args || list(), kwargs || dict(), task_id) }
      }
    returns: object("celery.AsyncResult", "id", queue_id(task_id))
  # A signature is completed later, as by the task before it in a chain.
  - name: [celery.Task.s, celery.Task.si, celery.Task.signature]
    params: ["*args", "**named"]
    do: |
      store(celery_id_key(self), unknown("the id that a Celery signature is sent with"))
      escape(func(rest ...any) { apply(self, web_chain(rest, args), named) })
    returns: unknown("a Celery signature", args, named)
  - name: celery.Task.retry
    do: throw(object("builtins.Exception"))

helpers:
  - name: celery_task
    params: [f, options]
    do: |
      task := queue_task("celery.Task", "the Celery worker", f, at(options, "name", nil), at(options, "bind", false))
      if kind(task) == "object" { state.celery_tasks = web_chain(state.celery_tasks, list(task)) }
      return task
  - name: celery_send
    params: [task, args, named, id]
    do: store(celery_id_key(task), queue_id(id)); queue_send(task, args, named)
    returns: object("celery.AsyncResult", "id", queue_id(id))
  - {name: celery_id_key, params: [task], returns: 'concat(task.name, ".@id")'}
