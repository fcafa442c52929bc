language: javascript
library: the metadata that NestJS's guards read from a route
reference: https://docs.nestjs.com/fundamentals/execution-context#reflection-and-metadata

types:
  - name: [nest.Metadata, nest.Target, "@nestjs/core.Reflector"]

functions:
  - {name: "@nestjs/common.SetMetadata", params: [key, value], returns: 'object("nest.Metadata", "key", key, "value", value)'}
  - {name: nest.Context.getHandler, returns: 'nest_target(self._entry && self._entry.method)'}
  - {name: nest.Context.getClass, returns: 'nest_target(self._entry && self._entry.class)'}
  - {name: nest.Target.@member, returns: 'unknown("a member of a controller")'}
  - {name: "@nestjs/core.Reflector.get", params: [key, target], do: 'return nest_metadata(key, target)'}
  - name: "@nestjs/core.Reflector.getAllAndOverride"
    params: [key, targets]
    do: |
      for _, target := range targets { if found := nest_metadata(key, target); found != nil { return found } }

helpers:
  - name: nest_target
    params: [declared]
    returns: cond(declared == nil, unknown("a controller"), object("nest.Target", "_declared", func() { return declared }))
  # Decorators are applied from the last to the first, so the first that sets a key wins.
  - name: nest_metadata
    params: [key, target]
    do: |
      unread := unknown("metadata that a decorator may set")
      if kind(key) != "text" || !known(key) || kind(target) != "object" || !is(target, "nest.Target") { return unread }
      declared := describe(target._declared())
      for _, annotation := range declared.annotations {
        if matches(annotation.name, `^@nestjs/(common|swagger)\.`, "re2", "search") && annotation.name != "@nestjs/common.SetMetadata" { continue }
        if kind(annotation.class) != "function" && annotation.name != "@nestjs/common.SetMetadata" { return unread }
        made := annotation.class(annotation.args...)
        if kind(made) != "object" || !is(made, "nest.Metadata") || !known(made.key) { return unread }
        if made.key == key { return made.value }
      }
      if declared.bases { return unread } // a class inherits its base's
