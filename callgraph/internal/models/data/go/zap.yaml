language: go
library: zap
reference: https://pkg.go.dev/go.uber.org/zap

types:
  - name: [go.uber.org/zap.Logger, go.uber.org/zap.SugaredLogger]

functions:
  - name: [go.uber.org/zap.New, go.uber.org/zap.NewNop, go.uber.org/zap.NewExample, go.uber.org/zap.L]
    returns: object("go.uber.org/zap.Logger")
  - name: [go.uber.org/zap.NewProduction, go.uber.org/zap.NewDevelopment]
    returns: go_result(object("go.uber.org/zap.Logger"), nil)
  - {name: go.uber.org/zap.Must, returns: object("go.uber.org/zap.Logger")}
  - {name: [go.uber.org/zap.S, go.uber.org/zap.Logger.Sugar], returns: object("go.uber.org/zap.SugaredLogger")}
  - {name: go.uber.org/zap.SugaredLogger.Desugar, returns: object("go.uber.org/zap.Logger")}
  # Both of zap's encoders write fields as JSON, so only the message can forge a line.
  - name: [go.uber.org/zap.Logger.With, go.uber.org/zap.Logger.WithOptions, go.uber.org/zap.SugaredLogger.With, go.uber.org/zap.SugaredLogger.WithOptions]
    returns: self
  - {name: [go.uber.org/zap.Logger.Sync, go.uber.org/zap.SugaredLogger.Sync], returns: go_may_fail()}
  - name: [go.uber.org/zap.Logger.Debug, go.uber.org/zap.Logger.Info, go.uber.org/zap.Logger.Warn, go.uber.org/zap.Logger.Error,
      go.uber.org/zap.SugaredLogger.Debugw, go.uber.org/zap.SugaredLogger.Infow, go.uber.org/zap.SugaredLogger.Warnw, go.uber.org/zap.SugaredLogger.Errorw]
    params: [message]
    do: zap_log(message)
  - name: [go.uber.org/zap.SugaredLogger.Debug, go.uber.org/zap.SugaredLogger.Info, go.uber.org/zap.SugaredLogger.Warn, go.uber.org/zap.SugaredLogger.Error,
      go.uber.org/zap.SugaredLogger.Debugln, go.uber.org/zap.SugaredLogger.Infoln, go.uber.org/zap.SugaredLogger.Warnln, go.uber.org/zap.SugaredLogger.Errorln]
    params: ["*args"]
    do: zap_log(go_print(args, " "))
  - name: [go.uber.org/zap.SugaredLogger.Debugf, go.uber.org/zap.SugaredLogger.Infof, go.uber.org/zap.SugaredLogger.Warnf, go.uber.org/zap.SugaredLogger.Errorf]
    params: [template, "*args"]
    do: zap_log(format("go", template, args))

helpers:
  # The JSON encoder escapes the message, and the console's does not.
  - name: zap_log
    params: [message]
    do: go_log(cond(known(message), message, unknown("the logger's encoder", message)))
