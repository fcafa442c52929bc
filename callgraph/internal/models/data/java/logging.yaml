language: java
library: java.util.logging, SLF4J, Log4j and Commons Logging
reference: https://www.slf4j.org/api/org/slf4j/Logger.html

aliases:
  org.apache.logging.log4j.Logger: org.slf4j.Logger
  org.apache.logging.log4j.LogManager: org.slf4j.LoggerFactory
  org.apache.log4j.Logger: org.slf4j.Logger
  org.apache.log4j.LogManager: org.slf4j.LoggerFactory
  org.apache.commons.logging.Log: org.slf4j.Logger
  org.apache.commons.logging.LogFactory: org.slf4j.LoggerFactory

types:
  - {name: [org.slf4j.Logger, java.util.logging.Logger]}

functions:
  - {name: [org.slf4j.LoggerFactory.getLogger, org.slf4j.LoggerFactory.getLog, org.slf4j.Logger.getLogger], returns: 'object("org.slf4j.Logger")'}
  - name: [org.slf4j.Logger.trace, org.slf4j.Logger.debug, org.slf4j.Logger.info, org.slf4j.Logger.warn, org.slf4j.Logger.error, org.slf4j.Logger.fatal]
    params: [message, "*args"]
    do: |
      line, args := java_log_text(message), java_varargs(args)
      if !known(line) || !known(len(args)) {
        for _, arg := range args { line = concat(line, " ", java_log_text(arg)) }
      } else {
        parts := split(line, "{}", len(args))
        line = ""
        for i, part := range parts { line = concat(line, part, cond(i < len(parts) - 1, java_log_text(args[i]), "")) }
      }
      sink("log_injection", "log", line)
  - name: [org.slf4j.Logger.isTraceEnabled, org.slf4j.Logger.isDebugEnabled, org.slf4j.Logger.isInfoEnabled, org.slf4j.Logger.isWarnEnabled, org.slf4j.Logger.isErrorEnabled,
      java.util.logging.Logger.isLoggable]
    returns: maybe()
  - {name: org.slf4j.MDC.put, params: [key, value], sinks: [{class: log_injection, context: log, value: java_text(value)}]}
  - {name: [org.slf4j.MDC.remove, org.slf4j.MDC.clear, java.util.logging.Logger.setLevel]}

  - {name: [java.util.logging.Logger.getLogger, java.util.logging.Logger.getGlobal, java.util.logging.Logger.getAnonymousLogger], returns: 'object("java.util.logging.Logger")'}
  - name: [java.util.logging.Logger.severe, java.util.logging.Logger.warning, java.util.logging.Logger.info, java.util.logging.Logger.config, java.util.logging.Logger.fine,
      java.util.logging.Logger.finer, java.util.logging.Logger.finest]
    params: [message]
    do: sink("log_injection", "log", java_log_text(message))
  - name: java.util.logging.Logger.log
    params: [level, message, "*args"]
    do: |
      line := java_log_text(message)
      for _, arg := range java_varargs(args) { if !is(arg, "java.lang.Throwable") { line = concat(line, " ", java_log_text(arg)) } }
      sink("log_injection", "log", line)

helpers:
  - {name: java_log_text, params: [x], do: 'return java_text(cond(kind(x) == "function", x(), x))'}
