language: java
library: MyBatis mappers. "#{name}" is a bound argument, and "${name}" is put into the statement as it is
reference: https://mybatis.org/mybatis-3/sqlmap-xml.html#string-substitution

aliases:
  org.mybatis.spring.SqlSessionTemplate: org.apache.ibatis.session.SqlSession

types:
  - {name: [org.apache.ibatis.session.SqlSession, org.apache.ibatis.session.SqlSessionFactory]}

functions:
  - name: [org.apache.ibatis.session.SqlSessionFactory.openSession, org.mybatis.spring.support.SqlSessionDaoSupport.getSqlSession]
    returns: object("org.apache.ibatis.session.SqlSession")
  - {name: org.apache.ibatis.session.SqlSessionFactoryBuilder.build, returns: object("org.apache.ibatis.session.SqlSessionFactory")}
  - {name: org.apache.ibatis.session.SqlSession.getMapper, params: [class], do: 'return java_proxy(class) || unknown("a mapper that is defined elsewhere")'}
  - {name: org.apache.ibatis.session.SqlSession.selectOne, params: [id, argument], do: 'mybatis_run_named(id, argument)', returns: 'oneof(stored(""), nil)'}
  - {name: org.apache.ibatis.session.SqlSession.selectList, params: [id, argument], do: 'mybatis_run_named(id, argument)', returns: 'many(stored(""))'}
  - name: [org.apache.ibatis.session.SqlSession.insert, org.apache.ibatis.session.SqlSession.update, org.apache.ibatis.session.SqlSession.delete]
    params: [id, argument]
    do: mybatis_run_named(id, argument)
    returns: java_count()
  - {name: [org.apache.ibatis.session.SqlSession.commit, org.apache.ibatis.session.SqlSession.rollback, org.apache.ibatis.session.SqlSession.close]}

helpers:
  # mybatis_index lists the statements and fragments of all mapper files under "namespace.id".
  # There may be several, as for different databases.
  - name: mybatis_index
    do: |
      if state.mybatis_index != nil { return state.mybatis_index }
      state.mybatis_index = dict()
      for _, path := range project_files("*.xml") {
        if source := project_text(path); source == nil || !includes(source, "<mapper") { continue }
        root := project_data(path)
        if root == nil || root.name != "mapper" { continue }
        for _, child := range root.children {
          if kind(child) != "object" || !one_of(child.name, "select", "insert", "update", "delete", "sql") { continue }
          web_file_under(state.mybatis_index, concat(root.attributes.namespace, ".", child.attributes.id), child)
        }
      }
      return state.mybatis_index
  - name: mybatis_find
    params: [id]
    do: |
      found := at(mybatis_index(), id, nil)
      return found && cond(len(found) == 1, found[0], element(found))
  - name: mybatis_mapper
    params: [class]
    do: |
      proxy, found, about := object(class), is(class, "com.baomidou.mybatisplus.core.mapper.BaseMapper"), web_about(class)
      if about == nil { return nil }
      for _, owner := range web_lineage(about).reversed() {
        for _, method := range owner.methods {
          if !method.info.abstract { continue }
          namespace := java_class_name(class)
          if !has(mybatis_index(), concat(namespace, ".", method.info.name)) { namespace = java_class_name(owner.class) }
          if statement := mybatis_statement(namespace, method.info); statement != nil {
            found = true
            assign(proxy, method.info.name, mybatis_method(namespace, method.info, statement))
          }
        }
      }
      return cond(found, proxy, nil)
  - name: mybatis_statement
    params: [namespace, method]
    do: |
      if provider := data_annotation(method, `org\.apache\.ibatis\.annotations\.\w+Provider`); provider != nil {
        return object("", "provider", provider.named)
      }
      annotation := data_annotation(method, `org\.apache\.ibatis\.annotations\.(Select|Insert|Update|Delete)`)
      if annotation == nil { return mybatis_find(concat(namespace, ".", method.name)) }
      return object("", "children", web_values(annotation.named, "value"))
  - name: mybatis_method
    params: [namespace, method, statement]
    do: |
      return func(args ...any) {
        named := dict()
        for i, param := range method.params {
          annotation := data_annotation(param, `.*\.Param`)
          put(named, cond(annotation == nil, param.name, annotation.named["value"]), args[i])
          put(named, concat("param", i+1), args[i])
        }
        scope := object("mybatis.Scope", "namespace", namespace, "named", named, "bound", list(), "only", cond(len(args) == 1, args[0], unknown("an argument that the mapper does not declare")))
        sql := cond(statement.provider == nil, mybatis_text(statement, scope), mybatis_provided(statement.provider, scope, args))
        data_run(sql, list(list(args)), cond(scope.varies || statement.provider != nil, contents(args), scope.bound))
        return data_result(method.results[0], local.data_chosen)
      }
  - name: mybatis_run_named
    params: [id, argument]
    do: |
      statement := known(id) && mybatis_find(id)
      if !statement { return data_run(unknown("a statement that is defined elsewhere", id, contents(argument)), list(list(argument))) }
      data_run(mybatis_text(statement, object("mybatis.Scope", "namespace", before_last(id, "."), "named", dict(), "only", argument)), list(list(argument)), contents(argument))
  # A provider is a method that makes the statement, from the mapper's arguments or from a map of them.
  - name: mybatis_provided
    params: [provider, scope, args]
    do: |
      about := web_about(web_value(provider, "type", "value"))
      method := about && web_method_named(about, web_value(provider, "method") || "")
      if !method { return unknown("a statement that a provider makes", contents(args)) }
      given := list()
      for i, param := range method.info.params {
        annotation := data_annotation(param, `.*\.Param`)
        switch {
        case annotation != nil: push(given, at(scope.named, annotation.named["value"], nil))
        case param.type_.kind == "map" && (len(args) != 1 || !one_of(kind(args[0]), "map", "data")): push(given, scope.named)
        case len(method.info.params) == len(args): push(given, args[i])
        default: push(given, unknown("an argument of a provider", contents(args)))
        }
      }
      made := text(apply(get(construct(about.class), method.info.name), given))
      return cond(known(made), mybatis_fill(made, scope), mybatis_refilled(made, args))
  # A text that is partly computed may still name an argument.
  - name: mybatis_refilled
    params: [made, args]
    returns: cond(includes(made, "${"), unknown("a provider's statement that names its arguments", contents(args)), made)

  # Every conditional part is taken to be there.
  - name: mybatis_text
    params: [node, scope]
    do: |
      if kind(node) != "object" { return mybatis_fill(node, scope) }
      if one_of(node.name, "if", "choose", "foreach", "trim", "include") { scope.varies = true }
      switch node.name {
      case "include":
        return mybatis_include(node, scope)
      case "bind":
        put(scope.named, node.attributes.name, mangle(contents(scope.named), contents(scope.only)))
      case "foreach":
        items := mybatis_value(node.attributes.collection, scope)
        put(scope.named, node.attributes.item, element(items))
        if node.attributes.index != nil { put(scope.named, node.attributes.index, cond(kind(items) == "list", java_count(), element(keys(items)))) }
      }
      sql := cond(node.name == "where" || node.name == "set", concat(" ", node.name), "")
      for _, child := range node.children { sql = concat(sql, " ", mybatis_text(child, scope)) }
      return sql
  - name: mybatis_include
    params: [node, scope]
    do: |
      id := node.attributes.refid
      if !includes(id, ".") { id = concat(scope.namespace, ".", id) }
      inner := object("mybatis.Scope", "namespace", scope.namespace, "named", copy(scope.named), "only", scope.only)
      for _, child := range node.children {
        if kind(child) == "object" { put(inner.named, child.attributes.name, mybatis_fill(child.attributes.value, scope)) }
      }
      return mybatis_text(mybatis_find(id) || unknown("a fragment that is defined elsewhere", contents(scope.named), contents(scope.only)), inner)
  - name: mybatis_fill
    params: [template, scope]
    do: |
      if !known(template) { return template }
      sql := ""
      for _, mark := range cond(scope.bound == nil || scope.varies, list(), split(template, "#{")[1:]) { push(scope.bound, mybatis_value(trim(before(before(mark, "}"), ",")), scope)) }
      for i, part := range split(regex_replace(template, `#\{[^}]*\}`, "re2", "?"), "${") {
        if i > 0 {
          value := mybatis_value(trim(before(before(part, "}"), ",")), scope)
          part = concat(cond(kind(value) == "nil", "", value), after(part, "}"))
        }
        sql = concat(sql, part)
      }
      return sql
  # A lone argument that is no bean or map answers to any name.
  - name: mybatis_value
    params: [path, scope]
    do: |
      steps, value := split(path, "."), scope.only
      if has(scope.named, steps[0]) && !(kind(value) == "object" && declares(value, steps[0])) {
        value, steps = scope.named[steps[0]], steps[1:]
      } else if !matches(path, `[\w.]+`, "re2", "full") {
        return unknown(concat("the mapper's argument ", path), contents(scope.named), contents(value))
      } else if !one_of(kind(value), "object", "map", "data") {
        return value
      }
      for _, step := range steps { value = mybatis_property(value, step) }
      return value
  - name: mybatis_property
    params: [x, name]
    do: |
      if kind(x) == "nil" { return nil }
      if kind(x) == "map" { return x[name] }
      getter := concat("get", upper(name[:1]), name[1:])
      return cond(declares(x, getter), get(x, getter)(), get(x, name))
