language: python
library: pika, kafka-python, confluent-kafka, RQ and Dramatiq
reference: https://pika.readthedocs.io/en/stable/modules/adapters/blocking.html

aliases:
  pika.adapters.blocking_connection.BlockingConnection: pika.BlockingConnection
  kafka.consumer.KafkaConsumer: kafka.KafkaConsumer
  rq.queue.Queue: rq.Queue
  django_rq.job: rq.decorators.job

types:
  - name: [broker.Task, pika.BlockingConnection, pika.Channel, kafka.KafkaConsumer, confluent_kafka.Consumer, confluent_kafka.Message, rq.Queue]
  - {name: [rq.Task, dramatiq.Actor], extends: [broker.Task]}

values:
  - {name: dramatiq.Actor.fn, value: self._f}
  - {name: dramatiq.Message.message_id, value: queue_id(nil)}

functions:
  - name: broker.Task.@call
    params: ["*args", "**named"]
    do: return apply(self._f, cond(self._bound, web_chain(list(self), args), args), named)

  - name: [pika.BlockingConnection, pika.BlockingConnection.close, pika.Channel.start_consuming, pika.Channel.stop_consuming,
      pika.Channel.basic_ack, pika.Channel.basic_nack, pika.Channel.basic_reject, pika.Channel.basic_qos]
  - {name: pika.BlockingConnection.channel, returns: object("pika.Channel")}
  # Before version 1.0 the callback came first.
  - name: pika.Channel.basic_consume
    params: [queue, on_message_callback]
    do: |
      callback := on_message_callback || queue
      if kind(queue) == "function" { callback = queue }
      serve(func() { apply(callback, web_chain(list(self), pika_delivery())) }, "job")
    returns: generated(`[\w.]+`)
  - {name: pika.Channel.basic_get, returns: "oneof(pika_delivery(), tuple(nil, nil, nil))"}
  - {name: pika.Channel.consume, returns: many(pika_delivery())}

  - name: kafka.KafkaConsumer
    params: ["*topics", "**options"]
    do: self._options = options
  - name: kafka.KafkaConsumer.subscribe
    params: [topics, pattern, listener]
    do: escape(listener)
  - {name: kafka.KafkaConsumer.@items, returns: many(kafka_record(self._options))}
  - {name: kafka.KafkaConsumer.poll, returns: 'dict(generated(), many(kafka_record(self._options)))'}
  - name: [kafka.KafkaConsumer.commit, kafka.KafkaConsumer.close, confluent_kafka.Consumer.commit, confluent_kafka.Consumer.close]

  - name: confluent_kafka.Consumer
    params: [config]
    do: escape(config)
  - name: confluent_kafka.Consumer.subscribe
  - {name: confluent_kafka.Consumer.poll, returns: 'oneof(object("confluent_kafka.Message", "_data", queue_message()), nil)'}
  - {name: confluent_kafka.Consumer.consume, returns: 'many(object("confluent_kafka.Message", "_data", queue_message()))'}
  - {name: confluent_kafka.Message.value, returns: text(self._data.value)}
  - {name: confluent_kafka.Message.key, returns: text(self._data.key)}
  - {name: confluent_kafka.Message.headers, returns: self._data.headers}
  - {name: confluent_kafka.Message.error, returns: 'oneof(nil, generated())'}

  - name: rq.Queue
  - {name: django_rq.get_queue, returns: object("rq.Queue")}
  - name: [rq.Queue.enqueue, django_rq.enqueue]
    params: [f, "*args", "**named"]
    do: return rq_enqueue(f, args, named)
  - name: [rq.Queue.enqueue_at, rq.Queue.enqueue_in]
    params: [when, f, "*args", "**named"]
    do: return rq_enqueue(f, args, named)
  - name: rq.Queue.enqueue_call
    params: [func, args, kwargs, "**options"]
    do: return rq_enqueue(func_, args || list(), py_update(options, dict("kwargs", kwargs || dict())))
  - name: rq.decorators.job
    params: [queue]
    do: |
      declare := func(f) { return queue_task("rq.Task", "the RQ worker", f) }
      return cond(kind(queue) == "function", declare(queue), declare)
  - name: [rq.Task.delay, rq.Task.enqueue]
    params: ["*args", "**named"]
    do: queue_send(self, args, named)
    returns: object("rq.Job", "id", queue_id(at(named, "job_id", nil)))

  - name: dramatiq.actor
    params: [fn]
    do: |
      declare := func(f) { return queue_task("dramatiq.Actor", "the Dramatiq worker", f) }
      return cond(fn == nil, declare, declare(fn))
  # A message that is only built may be sent later, and a pipeline adds the result of the step before.
  - name: [dramatiq.Actor.message, dramatiq.Actor.message_with_options]
    params: ["*args", "**named"]
    do: queue_lose(self, unknown("a Dramatiq message", args, named))
    returns: unknown("a Dramatiq message", args, named)
  - name: dramatiq.Actor.send
    params: ["*args", "**named"]
    do: queue_send(self, args, named)
    returns: object("dramatiq.Message")
  - name: dramatiq.Actor.send_with_options
    params: [args, kwargs, "**options"]
    do: escape(options); queue_send(self, args || list(), kwargs || dict())
    returns: object("dramatiq.Message")
  - {name: [dramatiq.Actor.@escape, rq.Task.@escape], params: [by], do: "queue_lose(self, by)"}

helpers:
  # Any client of the broker may have written a message.
  - {name: queue_message, returns: decode(upstream("a message queue"))}
  - {name: queue_id, params: [given], returns: 'given || generated(`[\w-]+`)'}
  - name: pika_delivery
    do: |
      message := queue_message()
      return tuple(message.method, message.properties, text(message.body))
  - name: kafka_record
    params: [options]
    do: |
      message := queue_message()
      record := object("kafka.ConsumerRecord", "topic", message.topic, "headers", message.headers, "offset", py_some_int(), "partition", py_some_int())
      for _, part := range list("key", "value") {
        read := at(options, concat(part, "_deserializer"), nil)
        assign(record, part, cond(read == nil, text(message[part]), read(text(message[part]))))
      }
      return record
  # RQ keeps some named arguments for itself. The function may be given by its dotted name.
  - name: rq_enqueue
    params: [f, args, named]
    do: |
      if kind(f) != "function" && kind(f) != "object" { sink("code_injection", "data", f) }
      job := object("rq.Job", "id", queue_id(at(named, "job_id", nil)))
      named = copy(named)
      for _, option := range list("job_timeout", "description", "result_ttl", "ttl", "failure_ttl", "depends_on", "job_id", "at_front", "meta", "retry",
        "on_success", "on_failure", "on_stopped", "pipeline") {
        if has(named, option) { escape(remove(named, option)) }
      }
      if has(named, "args") || has(named, "kwargs") { args, named = at(named, "args", nil) || args, at(named, "kwargs", nil) || dict() }
      spawn(func() { protect("request", "the RQ worker", func() { apply(web_import(f), args, named) }) }, "thread")
      return job
  # Any client of the broker may send a task, so it is also an entry whose arguments were stored there.
  - name: queue_task
    params: [type, worker, f, name, bound]
    do: |
      if kind(f) != "function" { return unknown("a task that is no function", f) }
      task := object(type_, "_f", f, "_bound", bound, "_worker", worker, "name", name || concat(describe(f).module, ".", describe(f).name))
      serve(func() {
        args := dict()
        for i, param := range describe(f).params {
          if i > 0 || !bound { put(args, param.name, stored(concat(task.name, ".", param.name))) }
        }
        protect("request", worker, func() { apply(task, list(), args) })
      }, "job")
      return task
  - name: queue_send
    params: [task, args, named]
    do: |
      for i, param := range describe(task._f).params {
        position := cond(task._bound, i - 1, i)
        if position >= 0 { store(concat(task.name, ".", param.name), at(args, position, at(named, param.name, param.default_))) }
      }
      spawn(func() { protect("request", task._worker, func() { apply(task, args, named) }) }, "thread")
  # The task may now be sent with arguments that are not seen.
  - name: queue_lose
    params: [task, by]
    do: for _, param := range describe(task._f).params { store(concat(task.name, ".", param.name), by) }
