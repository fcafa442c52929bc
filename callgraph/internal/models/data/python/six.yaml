language: python
library: six
reference: https://six.readthedocs.io/

aliases:
  django.utils.six: six
  six.text_type: builtins.str
  six.binary_type: builtins.bytes
  six.moves.range: builtins.range
  six.moves.zip: builtins.zip

values:
  - {name: [six.PY2, six.PY3], value: maybe()}
  - {name: six.string_types, value: tuple(lib("builtins.str"))}
  - {name: six.integer_types, value: tuple(lib("builtins.int"))}

functions:
  - {name: six.iteritems, params: [d], do: return d.items()}
  - {name: six.iterkeys, params: [d], do: return d.keys()}
  - {name: six.itervalues, params: [d], do: return d.values()}
