language: java
library: MyBatis mappers. "#{name}" is a bound argument, and "${name}" is put into the statement as it is
reference: https://mybatis.org/mybatis-3/sqlmap-xml.html#string-substitution

helpers:
  - name: mybatis_documents
    do: |
      if state.mybatis_documents == nil {
        state.mybatis_documents = dict()
        for _, path := range project_files("*.xml") {
          if source := project_text(path); source == nil || !includes(source, "<mapper") { continue }
          if root := project_data(path); root != nil && root.name == "mapper" { put(state.mybatis_documents, after_last(root.attributes.namespace || "", "."), root) }
        }
      }
      return state.mybatis_documents
  - name: mybatis_mapper
    params: [class]
    do: |
      root, proxy, found := at(mybatis_documents(), describe(class).name, nil), object(class), false
      for _, method := range describe(class).methods {
        described := describe(method)
        statement := mybatis_find(root, described.name)
        if annotation := data_annotation(described, `org\.apache\.ibatis\.annotations\.(Select|Insert|Update|Delete)`); annotation != nil {
          lines := annotation.named["value"]
          statement = object("", "children", cond(kind(lines) == "list", lines, list(lines)))
        }
        if statement != nil {
          found = true
          assign(proxy, described.name, mybatis_method(root, described, statement))
        }
      }
      return cond(found, proxy, nil)
  - name: mybatis_find
    params: [root, id]
    do: |
      if root == nil { return nil }
      for _, child := range root.children {
        if kind(child) == "object" && child.attributes.id == id && child.name != "resultMap" { return child }
      }
  - name: mybatis_method
    params: [root, method, statement]
    do: |
      return func(args ...any) {
        named := dict()
        for i, param := range method.params {
          annotation := data_annotation(param, `.*\.Param`)
          put(named, cond(annotation == nil, param.name, annotation.named["value"]), args[i])
        }
        data_run(mybatis_text(root, statement, named, cond(len(args) == 1, args[0], nil)), list(list(args)))
        return data_result(method.results[0])
      }
  # Every conditional part is taken to be there.
  - name: mybatis_text
    params: [root, node, named, only]
    do: |
      if kind(node) != "object" { return mybatis_fill(node, named, only) }
      if node.name == "include" { return mybatis_text(root, mybatis_find(root, node.attributes.refid) || unknown("a fragment of another mapper"), named, only) }
      if node.name == "bind" { put(named, node.attributes.name, mangle(contents(named))) }
      if node.name == "foreach" { put(named, node.attributes.item, element(mybatis_value(node.attributes.collection, named, only))) }
      sql := cond(node.name == "where" || node.name == "set", concat(" ", node.name), "")
      for _, child := range node.children { sql = concat(sql, " ", mybatis_text(root, child, named, only)) }
      return sql
  - name: mybatis_fill
    params: [template, named, only]
    do: |
      if !known(template) { return template }
      sql := ""
      for i, part := range split(regex_replace(template, `#\{[^}]*\}`, "re2", "?"), "${") {
        if i > 0 { part = concat(mybatis_value(trim(before(part, "}")), named, only), after(part, "}")) }
        sql = concat(sql, part)
      }
      return sql
  - name: mybatis_value
    params: [path, named, only]
    do: |
      steps := split(path, ".")
      value := only
      if has(named, steps[0]) { value, steps = named[steps[0]], steps[1:] } else if kind(only) == "text" || kind(only) == "list" { return only }
      if kind(value) == "nil" { return unknown(concat("the mapper's argument ", path), contents(named)) }
      for _, step := range steps { value = cond(kind(value) == "map", value[step], get(value, step)) }
      return value
