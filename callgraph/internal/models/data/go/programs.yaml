language: go
library: plugin, and the expression languages expr and govaluate
reference: https://pkg.go.dev/github.com/expr-lang/expr

aliases:
  github.com/antonmedv/expr: github.com/expr-lang/expr

functions:
  # Opening a plugin runs its init functions.
  - name: plugin.Open
    params: [path]
    sinks:
      - {class: code_injection, context: module, value: path}
      - {class: path_traversal, context: path, value: path}
    returns: go_result(unknown("a plugin", path), nil, path)
  # An expression may call any function or method of its environment.
  - name: [github.com/expr-lang/expr.Eval, github.com/expr-lang/expr.Compile,
      github.com/Knetic/govaluate.NewEvaluableExpression, github.com/Knetic/govaluate.NewEvaluableExpressionWithFunctions]
    params: [source, "*environment"]
    sinks: [{class: template_injection, context: code, value: source}]
    do: escape(environment...)
    returns: go_result(unknown("an expression", source, contents(environment)), nil, source)
