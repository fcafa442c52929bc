language: javascript
library: Bull, BullMQ, amqplib and KafkaJS
reference: https://docs.bullmq.io/guide/workers

aliases:
  amqplib/callback_api: amqplib

types:
  # A connection is its own channel, and a client its own producer and consumer.
  - name: [bull.Jobs, amqplib.Channel, kafkajs.Client]

functions:
  - {name: [bull, bullmq.Queue], params: [name], do: 'return object("bull.Jobs", "_table", queue_table(name))'}
  - name: bullmq.Worker
    params: [name, processor]
    do: |
      jobs := lib("bull")(name)
      jobs.process(processor)
      return jobs
  # A job's name comes first in BullMQ, and may in Bull.
  - name: bull.Jobs.add
    params: [first, second, third]
    do: |
      js_store_row(self._table, cond(kind(first) == "text", second, first))
      if kind(first) == "text" { js_store_column(self._table, "@name", first) }
      if kind(first) == "data" { js_store_row(self._table, second) }
      options := third || cond(kind(first) == "text", nil, second)
      return js_record("id", options && js_property(options, "jobId") || generated(`\d+`))
  - name: bull.Jobs.addBulk
    params: [jobs]
    do: for _, job := range jobs { self.add(text(job.name), job.data) }
  - name: bull.Jobs.process
    params: ["*args"]
    do: |
      processor := args[len(args)-1]
      // A sandboxed processor is given as the path of its module.
      if kind(processor) == "text" && kind(module(processor)) == "module" { processor = get(module(processor), "default", nil) }
      queue_serve(processor, "the queue's worker", func() {
        row := js_table_row(self._table, nil)
        return list(js_record("id", unknown("a job's id"), "name", row["@name"], "data", row, "attemptsMade", js_int(),
          "progress", func() {}, "updateProgress", func() {}, "log", func() {}), func() {})
      })
  - name: [bull.Jobs.on, amqplib.Channel.on, kafkajs.Client.on]
    params: [event, listener]
    do: escape(listener)
    returns: self

  - {name: amqplib.connect, params: ["*args"], do: 'return js_db_reply(args, object("amqplib.Channel"))'}
  - {name: [amqplib.Channel.createChannel, amqplib.Channel.createConfirmChannel], params: ["*args"], do: 'return js_db_reply(args, self)'}
  - name: amqplib.Channel.assertQueue
    params: [name, "*args"]
    do: return js_db_reply(args, js_record("queue", name || generated(`[\w.-]+`)))
  - name: [amqplib.Channel.assertExchange, amqplib.Channel.bindQueue, amqplib.Channel.prefetch, amqplib.Channel.ack, amqplib.Channel.nack,
      amqplib.Channel.reject, amqplib.Channel.close, bull.Jobs.close, kafkajs.Client.connect, kafkajs.Client.disconnect, kafkajs.Client.subscribe]
    params: ["*args"]
    do: js_db_reply(args, nil)
  - name: amqplib.Channel.consume
    params: [name, listener]
    do: |
      queue_serve(listener, nil, func() {
        return list(js_record("content", queue_message(), "fields", decode(queue_message()), "properties", decode(queue_message())))
      })

  - {name: kafkajs.Kafka, returns: object("kafkajs.Client")}
  - {name: [kafkajs.Client.producer, kafkajs.Client.consumer], returns: self}
  - name: kafkajs.Client.run
    params: [options]
    do: |
      message := func() { return js_record("key", queue_message(), "value", queue_message(), "headers", decode(queue_message()), "offset", generated(`\d+`)) }
      source := func() { return js_record("topic", operator("configuration", "topic"), "partition", js_int(), "heartbeat", func() {}) }
      queue_serve(options.eachMessage, "KafkaJS", func() { return list(web_merge(source(), js_record("message", message()))) })
      queue_serve(options.eachBatch, "KafkaJS", func() {
        batch := web_merge(source(), js_record("messages", many(message())))
        return list(web_merge(source(), js_record("batch", batch, "resolveOffset", func() {}, "isRunning", func() { return maybe() }, "isStale", func() { return maybe() })))
      })

helpers:
  # A queue's jobs are rows, which only the project adds.
  - {name: queue_table, params: [name], returns: 'cond(known(name), concat("queue ", replace(lower(name), ".", " ")), "")'}
  # A broker takes messages from any service.
  - {name: queue_message, returns: 'upstream("a message queue")'}
  - name: queue_serve
    params: [handler, recovers, arguments]
    do: |
      if kind(handler) != "function" { return escape(handler) }
      serve(func() {
        route("*", "", handler)
        protect(cond(recovers, "request", "process"), recovers || "nothing recovers a listener's error", func() { apply(handler, arguments()) })
      }, "job")
