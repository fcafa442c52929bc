language: go
library: consumers of AMQP, Kafka, NATS and asynq
reference: https://pkg.go.dev/github.com/rabbitmq/amqp091-go

aliases:
  github.com/streadway/amqp: github.com/rabbitmq/amqp091-go
  github.com/Shopify/sarama: github.com/IBM/sarama

types:
  - name: [github.com/rabbitmq/amqp091-go.Connection, github.com/rabbitmq/amqp091-go.Channel, github.com/segmentio/kafka-go.Reader]
  - name: [github.com/IBM/sarama.Consumer, github.com/IBM/sarama.ConsumerGroup, github.com/IBM/sarama.ConsumerGroupSession, github.com/IBM/sarama.PartitionConsumer]
  - name: [github.com/nats-io/nats.go.Conn, github.com/nats-io/nats.go.Subscription, queue.Message]
  - name: [github.com/hibiken/asynq.Server, github.com/hibiken/asynq.ServeMux, github.com/hibiken/asynq.Task]

functions:
  - name: [queue.Message.Ack, queue.Message.Nack, queue.Message.Nak, queue.Message.Reject, queue.Message.Respond]
    returns: go_may_fail()

  - name: [github.com/rabbitmq/amqp091-go.Dial, github.com/rabbitmq/amqp091-go.DialTLS, github.com/rabbitmq/amqp091-go.DialConfig]
    params: [url]
    sinks: [{class: ssrf, context: url, value: url}]
    returns: go_result(object("github.com/rabbitmq/amqp091-go.Connection"), nil)
  - {name: github.com/rabbitmq/amqp091-go.Connection.Channel, returns: 'go_result(object("github.com/rabbitmq/amqp091-go.Channel"), nil)'}
  - name: [github.com/rabbitmq/amqp091-go.Channel.Consume, github.com/rabbitmq/amqp091-go.Channel.ConsumeWithContext]
    returns: go_result(queue_feed(channel()), nil)
  - {name: github.com/rabbitmq/amqp091-go.Channel.Get, returns: "queue_message(), maybe(), go_may_fail()"}

  - {name: github.com/segmentio/kafka-go.NewReader, returns: object("github.com/segmentio/kafka-go.Reader")}
  - name: [github.com/segmentio/kafka-go.Reader.ReadMessage, github.com/segmentio/kafka-go.Reader.FetchMessage]
    returns: receive(queue_feed(channel())), go_may_fail()
  - {name: [github.com/segmentio/kafka-go.Reader.CommitMessages, github.com/segmentio/kafka-go.Reader.Close], returns: go_may_fail()}

  - name: [github.com/IBM/sarama.NewConsumer, github.com/IBM/sarama.NewConsumerFromClient]
    returns: go_result(object("github.com/IBM/sarama.Consumer"), nil)
  - name: [github.com/IBM/sarama.NewConsumerGroup, github.com/IBM/sarama.NewConsumerGroupFromClient]
    returns: go_result(object("github.com/IBM/sarama.ConsumerGroup"), nil)
  - {name: github.com/IBM/sarama.Consumer.ConsumePartition, returns: 'go_result(object("github.com/IBM/sarama.PartitionConsumer"), nil)'}
  - {name: github.com/IBM/sarama.PartitionConsumer.Messages, returns: queue_feed(channel())}
  - name: github.com/IBM/sarama.ConsumerGroup.Consume
    params: [ctx, topics, handler]
    do: |
      session := object("github.com/IBM/sarama.ConsumerGroupSession", "ctx", ctx)
      handler.Setup(session)
      spawn(func() {
        handler.ConsumeClaim(session, object("github.com/IBM/sarama.PartitionConsumer"))
        handler.Cleanup(session)
      })
      return go_may_fail()
  - {name: github.com/IBM/sarama.ConsumerGroupSession.Context, returns: self.ctx}
  - name: [github.com/IBM/sarama.ConsumerGroupSession.MarkMessage, github.com/IBM/sarama.ConsumerGroupSession.Commit]

  - name: github.com/nats-io/nats.go.Connect
    params: [url]
    sinks: [{class: ssrf, context: url, value: url}]
    returns: go_result(object("github.com/nats-io/nats.go.Conn"), nil)
  # Nothing recovers on a subscription's goroutine.
  - name: github.com/nats-io/nats.go.Conn.Subscribe
    params: [subject, handler]
    do: |
      spawn(func() { handler(queue_message()) })
      return self.SubscribeSync()
  - {name: github.com/nats-io/nats.go.Conn.QueueSubscribe, params: [subject, group, handler], do: "return self.Subscribe(subject, handler)"}
  - {name: github.com/nats-io/nats.go.Conn.ChanSubscribe, params: [subject, to], do: "queue_feed(to); return self.SubscribeSync()"}
  - {name: github.com/nats-io/nats.go.Conn.ChanQueueSubscribe, params: [subject, group, to], do: "return self.ChanSubscribe(subject, to)"}
  - name: [github.com/nats-io/nats.go.Conn.SubscribeSync, github.com/nats-io/nats.go.Conn.QueueSubscribeSync]
    returns: go_result(object("github.com/nats-io/nats.go.Subscription"), nil)
  - name: [github.com/nats-io/nats.go.Subscription.NextMsg, github.com/nats-io/nats.go.Subscription.NextMsgWithContext]
    returns: receive(queue_feed(channel())), go_may_fail()

  # A task's payload is what the program puts in any task: a handler takes every type that starts with its pattern.
  - name: [github.com/hibiken/asynq.NewTask, github.com/hibiken/asynq.NewTaskWithHeaders]
    params: [name, payload]
    do: store("asynq.payload", payload)
    returns: object("github.com/hibiken/asynq.Task", "name", name, "payload", payload)
  - {name: github.com/hibiken/asynq.Task.Type, returns: self.name}
  - {name: github.com/hibiken/asynq.Task.Payload, returns: self.payload}
  - {name: github.com/hibiken/asynq.HandlerFunc, params: [f], do: return f}
  - {name: github.com/hibiken/asynq.NewServeMux, returns: 'object("github.com/hibiken/asynq.ServeMux", "routes", list(), "chain", list())'}
  - {name: github.com/hibiken/asynq.ServeMux.Use, params: ["*chain"], do: "self.chain = go_extend(self.chain, chain)"}
  - name: [github.com/hibiken/asynq.ServeMux.Handle, github.com/hibiken/asynq.ServeMux.HandleFunc]
    params: [pattern, handler]
    do: go_add_route(self, "*", pattern, handler)
  - name: github.com/hibiken/asynq.ServeMux.ProcessTask
    params: [ctx, task]
    do: |
      entry := go_choose_route(self)
      route("*", entry.path, entry.handler)
      return go_wrap(self.chain, entry.handler).ProcessTask(ctx, task)
  - {name: builtin.func.ProcessTask, params: [ctx, task], do: "return self(ctx, task)"}
  - name: [github.com/hibiken/asynq.NewServer, github.com/hibiken/asynq.NewServerFromRedisClient]
    params: [redis, config]
    do: escape(config.ErrorHandler, config.RetryDelayFunc, config.IsFailure, config.BaseContext, config.HealthCheckFunc, config.GroupAggregator, config.Logger)
    returns: object("github.com/hibiken/asynq.Server")
  - name: [github.com/hibiken/asynq.Server.Run, github.com/hibiken/asynq.Server.Start]
    params: [handler]
    do: |
      serve(func() {
        task := object("github.com/hibiken/asynq.Task", "name", stored(""), "payload", stored("asynq.payload"))
        protect("request", "asynq's processor", func() { handler.ProcessTask(go_context(), task) })
      }, "job")
      return go_may_fail()

helpers:
  # Any client of the broker may have written a message.
  - {name: queue_message, returns: 'typed(decode(upstream("a message queue")), "queue.Message")'}
  - {name: queue_feed, params: [to], do: "send(to, queue_message()); return to"}
