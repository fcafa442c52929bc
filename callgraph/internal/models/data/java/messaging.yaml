language: java
library: listeners of JMS, Kafka and RabbitMQ
reference: https://docs.spring.io/spring-boot/reference/messaging/index.html

aliases:
  javax.jms: jakarta.jms
  org.apache.kafka.clients.consumer.KafkaConsumer: org.apache.kafka.clients.consumer.Consumer

types:
  - name: [jakarta.jms.Message, jakarta.jms.MessageListener, org.apache.kafka.clients.consumer.Consumer, org.apache.kafka.clients.consumer.ConsumerRecord,
           org.springframework.amqp.core.Message, org.springframework.messaging.Message, com.rabbitmq.client.ConnectionFactory, com.rabbitmq.client.Connection,
           com.rabbitmq.client.Channel, com.rabbitmq.client.Delivery]
  - {name: [jakarta.jms.TextMessage, jakarta.jms.ObjectMessage, jakarta.jms.MapMessage, jakarta.jms.BytesMessage, jakarta.jms.StreamMessage], extends: jakarta.jms.Message}
  - name: [org.springframework.jms.annotation.JmsListener, org.springframework.kafka.annotation.KafkaListener, org.springframework.kafka.annotation.KafkaHandler,
           org.springframework.amqp.rabbit.annotation.RabbitListener, org.springframework.amqp.rabbit.annotation.RabbitHandler]

# A MessageListener is taken to be registered, which is often done in XML or by the server.
startup: |
  for _, definition := range bean_registry().all {
    if definition.about == nil { continue }
    for _, owner := range web_lineage(definition.about) {
      for _, method := range owner.methods {
        for _, mark := range keys(method.marks) {
          if matches(mark, `(Jms|Kafka|Rabbit)(Listeners?|Handler)`, "re2", "full") { queue_serve(definition, web_override(definition.about, owner, method)) }
        }
      }
    }
  }
  for _, about := range web_subclasses(lib("jakarta.jms.MessageListener")) {
    if method := web_method_named(about, "onMessage"); method != nil { queue_serve(bean_definition(about), method) }
  }

functions:
  - name: [jakarta.jms.Message.getText, org.springframework.amqp.core.Message.getBody, com.rabbitmq.client.Delivery.getBody]
    returns: text(queue_content(self))
  - name: [org.apache.kafka.clients.consumer.ConsumerRecord.value, org.springframework.messaging.Message.getPayload]
    returns: 'cond(kind(self) == "object" && self._type != nil, queue_argument(self._type), queue_content(self))'
  - {name: org.apache.kafka.clients.consumer.ConsumerRecord.key, returns: 'member(decode(queue_content(self)), "key")'}
  - {name: [jakarta.jms.Message.getString, jakarta.jms.Message.getStringProperty], params: [name], returns: 'text(member(decode(queue_content(self)), name))'}
  - {name: jakarta.jms.Message.getObject, params: [name], do: 'return cond(name == nil, java_revive(queue_content(self)), self.getString(name))'}
  - {name: [jakarta.jms.Message.acknowledge, com.rabbitmq.client.Channel.basicAck]}
  # Its first function is given the deliveries.
  - name: com.rabbitmq.client.Channel.basicConsume
    params: ["*args"]
    do: |
      for i, arg := range args {
        if kind(arg) != "function" { escape(arg); continue }
        escape(args[i+1:])
        java_future(func() { arg(generated(), object("com.rabbitmq.client.Delivery")) })
        break
      }
    returns: generated()
  - {name: com.rabbitmq.client.ConnectionFactory.newConnection, returns: object("com.rabbitmq.client.Connection")}
  - {name: com.rabbitmq.client.Connection.createChannel, returns: object("com.rabbitmq.client.Channel")}
  - {name: org.apache.kafka.clients.consumer.Consumer.poll, returns: 'many(object("org.apache.kafka.clients.consumer.ConsumerRecord"))'}

helpers:
  - {name: queue_content, params: [message], returns: 'cond(kind(message) == "data", typed(message, ""), upstream("a message queue"))'}
  - name: queue_argument
    params: [type]
    do: |
      name, inner := web_type_name(type_), at(type_.args, len(type_.args)-1, nil)
      // The sender chooses the kind of a JMS message.
      if type_.class == lib("jakarta.jms.Message") {
        return oneof(object("jakarta.jms.TextMessage"), object("jakarta.jms.ObjectMessage"), object("jakarta.jms.MapMessage"), object("jakarta.jms.BytesMessage"), object("jakarta.jms.StreamMessage"))
      }
      if has_suffix(name, "Message") && has_prefix(describe(type_.class).name, "jakarta.jms.") || one_of(name, "Message", "ConsumerRecord", "Channel") { return object(describe(type_.class).name, "_type", inner) }
      if type_.kind == "text" || type_.kind == "list" && inner != nil && inner.kind == "int" { return queue_content() }
      if inner != nil && (type_.kind == "list" || name == "List") { return many(queue_argument(inner)) }
      return coerce(type_, decode(queue_content()))
  - name: queue_serve
    params: [definition, method]
    do: |
      serve(func() {
        route("*", "", method.f)
        args := java_map(method.info.params, func(param) { return queue_argument(param.type_) })
        protect("request", "the listener's container", func() { reactor_value(apply(bind(method.f, bean_instance(definition)), args)) })
      }, "job")
