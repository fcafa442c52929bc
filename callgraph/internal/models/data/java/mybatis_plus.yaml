language: java
library: MyBatis-Plus. A wrapper binds values, but writes the names of columns, and fragments of SQL, as they are
reference: https://baomidou.com/en/guides/wrapper/

aliases:
  com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper: com.baomidou.mybatisplus.core.conditions.query.QueryWrapper

types:
  - {name: com.baomidou.mybatisplus.core.conditions.query.QueryWrapper}

functions:
  - name: [com.baomidou.mybatisplus.core.conditions.query.QueryWrapper, com.baomidou.mybatisplus.core.toolkit.Wrappers.query, com.baomidou.mybatisplus.core.toolkit.Wrappers.lambdaQuery]
    returns: object("com.baomidou.mybatisplus.core.conditions.query.QueryWrapper", "parts", list())
  - {name: com.baomidou.mybatisplus.core.conditions.query.QueryWrapper.@member, params: [name], do: 'return func(args ...any) { return mybatis_wrap(self, name, args) }'}
  - {name: com.baomidou.mybatisplus.core.mapper.BaseMapper.selectList, params: ["*args"], do: mybatis_query(args), returns: 'many(stored(""))'}
  - {name: com.baomidou.mybatisplus.core.mapper.BaseMapper.selectOne, params: ["*args"], do: mybatis_query(args), returns: 'oneof(stored(""), nil)'}
  - {name: [com.baomidou.mybatisplus.core.mapper.BaseMapper.selectCount, com.baomidou.mybatisplus.core.mapper.BaseMapper.delete], params: ["*args"], do: mybatis_query(args), returns: java_count()}
  - name: com.baomidou.mybatisplus.core.mapper.BaseMapper.selectById
    params: [id]
    sinks:
      - {class: sql_injection, context: bound, value: id}
    returns: oneof(stored(""), nil)

helpers:
  # Most methods may start with a boolean that says whether they apply.
  - name: mybatis_wrap
    params: [wrapper, name, args]
    do: |
      if len(args) > 1 && kind(args[0]) == "bool" {
        if !args[0] { return wrapper }
        args = args[1:]
      }
      switch {
      case has_prefix(name, "get"):
        return unknown("the text of a query", contents(wrapper.parts))
      case one_of(name, "and", "or", "not", "nested", "func", "lambda"):
        for _, nested := range args { if kind(nested) == "function" { nested(wrapper) } }
        return wrapper
      case matches(name, `eq|ne|[gl][te]|(not)?([bB]etween|[lL]ike(Left|Right)?|[iI]n|[eE]xists)|is(Not)?Null|apply|having|last`, "re2", "full"):
        args = args[:1]
      case !matches(name, `select|groupBy|orderBy(Asc|Desc)?|\w+Sql`, "re2", "full"):
        args = list(unknown("a part of a query", contents(args)))
      }
      for _, part := range java_varargs(args) {
        if one_of(kind(part), "function", "bool") { continue }
        sink("sql_injection", "sql", part)
        push(wrapper.parts, part)
      }
      sink("sql_injection", "sql", "")
      return wrapper
  - name: mybatis_query
    params: [args]
    do: |
      sink("sql_injection", "sql", "")
      for _, arg := range args {
        if kind(arg) == "object" && arg.parts != nil {
          for _, part := range arg.parts { sink("sql_injection", "sql", part) }
        } else if kind(arg) != "nil" {
          sink("sql_injection", "sql", unknown("a query that is built elsewhere", contents(arg)))
        }
      }
