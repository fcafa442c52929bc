language: python
library: threading, multiprocessing, queue, concurrent.futures and asyncio
reference: https://docs.python.org/3/library/concurrency.html

aliases:
  Queue: queue
  multiprocessing.Process: threading.Thread
  multiprocessing.Queue: queue.Queue
  multiprocessing.JoinableQueue: queue.Queue
  multiprocessing.Lock: threading.Lock
  multiprocessing.Event: threading.Event
  multiprocessing.Pool: concurrent.futures.Executor
  multiprocessing.pool.ThreadPool: concurrent.futures.Executor
  concurrent.futures.ThreadPoolExecutor: concurrent.futures.Executor
  concurrent.futures.ProcessPoolExecutor: concurrent.futures.Executor
  queue.LifoQueue: queue.Queue
  queue.PriorityQueue: queue.Queue
  queue.SimpleQueue: queue.Queue
  asyncio.Queue: queue.Queue
  asyncio.Lock: threading.Lock
  asyncio.Semaphore: threading.Semaphore
  asyncio.Event: threading.Event
  asyncio.TimeoutError: builtins.TimeoutError
  threading.RLock: threading.Lock
  threading.BoundedSemaphore: threading.Semaphore
  threading.Condition: threading.Event
  threading.local: types.SimpleNamespace

types:
  - {name: threading.Thread, sealed: true}
  - {name: threading.Timer, extends: [threading.Thread], sealed: true}
  - {name: threading.Lock, extends: [contextlib.AbstractContextManager]}
  - {name: threading.Semaphore, extends: [threading.Lock]}
  - name: [threading.Event, queue.Queue, concurrent.futures.Executor, concurrent.futures.Future, asyncio.EventLoop,
      asyncio.TaskGroup, contextvars.ContextVar]
  - {name: [queue.Empty, queue.Full], extends: [builtins.Exception]}
  - {name: asyncio.CancelledError, extends: [builtins.BaseException]}

values:
  - name: [threading.Thread.name, threading.Thread.ident, threading.Thread.pid]
    value: generated(`[\w -]+`)
  - name: signal.*
    value: py_some_int()

functions:
  - name: threading.Thread
    params: [group, target, name, args, kwargs]
    do: self._target, self._args, self._kwargs = target, args, kwargs
  - name: threading.Timer
    params: [interval, function, args, kwargs]
    do: self._target, self._args, self._kwargs = function, args, kwargs
  - name: threading.Thread.start
    do: spawn(func() { self.run() }, "thread")
  - name: threading.Thread.run
    do: if self._target != nil { apply(self._target, py_drain(self._args || list()), self._kwargs || dict()) }
  - name: [_thread.start_new_thread, thread.start_new_thread]
    params: [function, args]
    do: spawn(func() { apply(function, args) }, "thread")
  - name: [threading.current_thread, threading.main_thread]
    returns: object("threading.Thread")
  - name: [threading.get_ident, threading.active_count, multiprocessing.cpu_count, queue.Queue.qsize]
    returns: py_some_int()
  - name: [threading.Thread.is_alive, threading.Lock.locked, threading.Event.wait, threading.Event.is_set,
      threading.Event.acquire, queue.Queue.empty, queue.Queue.full, concurrent.futures.Future.done, concurrent.futures.Future.cancel]
    returns: maybe()
  - name: [threading.Thread.join, threading.Thread.setDaemon, threading.Thread.cancel, threading.Thread.terminate, threading.Lock,
      threading.Event, threading.Event.set, threading.Event.clear, threading.Event.release, threading.Event.notify,
      threading.Event.notify_all, queue.Queue.task_done, queue.Queue.join, concurrent.futures.Executor, concurrent.futures.Executor.shutdown,
      concurrent.futures.Executor.close, concurrent.futures.Executor.join, asyncio.TaskGroup, asyncio.timeout, asyncio.set_event_loop,
      asyncio.EventLoop.close, asyncio.EventLoop.stop, asyncio.EventLoop.run_forever, contextvars.ContextVar.reset, signal.alarm]

  - name: threading.Event.wait_for
    params: [predicate]
    do: return oneof(predicate(), maybe())

  - name: threading.Semaphore
    params: [value=1]
    do: self._mode = cond(value == 1, nil, "shared")
  - name: [threading.Lock.acquire, threading.Lock.__enter__]
    params: [blocking=true, timeout]
    do: |
      if (!blocking || timeout != nil) && maybe() { return false }
      event("lock", self, self._mode)
      return true
  - name: [threading.Lock.release, threading.Lock.__exit__]
    do: event("unlock", self)

  - name: queue.Queue
    do: self._channel = channel()
  - name: [queue.Queue.put, queue.Queue.put_nowait]
    params: [item]
    do: send(self._channel, item)
  - name: [queue.Queue.get, queue.Queue.get_nowait]
    do: return receive(self._channel)

  - name: concurrent.futures.Executor.submit
    params: [fn, "*args", "**named"]
    do: return py_future(fn, args, named)
  - name: concurrent.futures.Executor.apply_async
    params: [func, args, kwds]
    do: return py_future(func_, args || list(), kwds || dict())
  - name: [concurrent.futures.Executor.map, concurrent.futures.Executor.imap, concurrent.futures.Executor.imap_unordered]
    params: [fn, "*iterables"]
    do: return py_map(fn, iterables)
  - name: concurrent.futures.Executor.starmap
    params: [fn, iterable]
    do: return lib("itertools.starmap")(fn, iterable)
  - name: [concurrent.futures.Future.result, concurrent.futures.Future.get]
    do: return receive(self._channel)
  - name: concurrent.futures.Future.exception
    returns: oneof(nil, unknown("a task's exception"))
  - name: concurrent.futures.Future.add_done_callback
    params: [fn]
    do: spawn(func() { fn(self) }, "thread")
  - name: [concurrent.futures.as_completed, asyncio.as_completed]
    params: [fs]
    do: return many(element(py_drain(fs)))
  - name: [concurrent.futures.wait, asyncio.wait]
    params: [fs]
    do: return many(element(py_drain(fs))), many(element(py_drain(fs)))

  # A coroutine runs when it is called, so a task is its result.
  - name: [asyncio.run, asyncio.EventLoop.run_until_complete]
    params: [result]
    do: return await(result)
  - name: [asyncio.create_task, asyncio.ensure_future, asyncio.wait_for, asyncio.shield, asyncio.TaskGroup.create_task,
      asyncio.EventLoop.create_task, asgiref.sync.async_to_sync]
    params: [result]
    do: return result
  - name: asgiref.sync.sync_to_async
    params: [function]
    do: return function || py_same
  - name: asyncio.gather
    params: ["*results", return_exceptions]
    do: |
      values := list()
      for _, x := range results {
        failed := kind(x) == "object" && is(x, "builtins.@rejection")
        if failed && !return_exceptions { return rejected(x.reason) }
        push(values, cond(failed, x.reason, await(x)))
      }
      return values
  - name: asyncio.sleep
    params: [delay, result]
    do: return result
  - name: [asyncio.get_event_loop, asyncio.get_running_loop, asyncio.new_event_loop]
    returns: object("asyncio.EventLoop")
  - name: [asyncio.to_thread, anyio.to_thread.run_sync, asyncio.EventLoop.call_soon, asyncio.EventLoop.call_soon_threadsafe]
    params: [function, "*args", "**named"]
    do: return apply(function, args, named)
  - name: [asyncio.EventLoop.run_in_executor, asyncio.EventLoop.call_later]
    params: [where, function, "*args"]
    do: return apply(function, args)
  - name: asyncio.EventLoop.time
    returns: py_some_int()

  - name: contextvars.ContextVar
    params: [name, default]
    do: self._value = default_
  - name: contextvars.ContextVar.set
    params: [value]
    do: self._value = value
  - name: contextvars.ContextVar.get
    params: [default]
    do: return self._value || default_

  - name: atexit.register
    params: [function, "*args", "**named"]
    do: serve(func() { apply(function, args, named) }, "job")
    returns: function
  - name: signal.signal
    params: [signalnum, handler]
    do: if kind(handler) == "function" { serve(func() { handler(signalnum, nil) }, "job") }

helpers:
  - name: py_future
    params: [function, args, named]
    do: |
      result := channel()
      spawn(func() { send(result, apply(function, args, named)) }, "thread")
      return object("concurrent.futures.Future", "_channel", result)
