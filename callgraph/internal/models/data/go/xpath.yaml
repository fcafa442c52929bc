language: go
library: antchfx's xpath, xmlquery, htmlquery and jsonquery
reference: https://pkg.go.dev/github.com/antchfx/xmlquery

aliases:
  github.com/antchfx/htmlquery: github.com/antchfx/xmlquery
  github.com/antchfx/jsonquery: github.com/antchfx/xmlquery

functions:
  - name: [github.com/antchfx/xpath.Compile, github.com/antchfx/xpath.CompileWithNS]
    params: [expression]
    returns: go_result(xpath_select(nil, expression), nil, expression)
  - {name: github.com/antchfx/xpath.MustCompile, params: [expression], returns: "xpath_select(nil, expression)"}
  - {name: github.com/antchfx/xmlquery.FindOne, params: [top, expression], returns: "xpath_select(top, expression)"}
  - {name: github.com/antchfx/xmlquery.Find, params: [top, expression], returns: "many(xpath_select(top, expression))"}
  - {name: github.com/antchfx/xmlquery.Query, params: [top, expression], returns: "go_result(xpath_select(top, expression), nil, expression)"}
  - {name: github.com/antchfx/xmlquery.QueryAll, params: [top, expression], returns: "go_result(many(xpath_select(top, expression)), nil, expression)"}
  - name: [github.com/antchfx/xmlquery.FindEach, github.com/antchfx/xmlquery.FindEachWithBreak]
    params: [top, expression, f]
    do: for i, node := range many(xpath_select(top, expression)) { f(i, node) }

helpers:
  - name: xpath_select
    params: [top, expression]
    sinks: [{class: xpath_injection, context: xpath, value: expression}]
    returns: unknown("what an XPath expression selects", top, expression)
