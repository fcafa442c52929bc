language: go
library: encodings and HTML escaping
reference: https://pkg.go.dev/encoding

aliases:
  golang.org/x/net/html.EscapeString: html.EscapeString
  golang.org/x/net/html.UnescapeString: html.UnescapeString
  gopkg.in/yaml.v2: gopkg.in/yaml.v3
  go.yaml.in/yaml/v3: gopkg.in/yaml.v3
  sigs.k8s.io/yaml: gopkg.in/yaml.v3
  github.com/goccy/go-json: encoding/json

types:
  - {name: encoding/json.Decoder}
  - {name: encoding/json.Encoder}
  - {name: encoding/base64.Encoding}
  - {name: encoding/csv.Reader}

values:
  - {name: encoding/base64.StdEncoding, value: 'object("encoding/base64.Encoding", "url", false, "raw", false)'}
  - {name: encoding/base64.URLEncoding, value: 'object("encoding/base64.Encoding", "url", true, "raw", false)'}
  - {name: encoding/base64.RawStdEncoding, value: 'object("encoding/base64.Encoding", "url", false, "raw", true)'}
  - {name: encoding/base64.RawURLEncoding, value: 'object("encoding/base64.Encoding", "url", true, "raw", true)'}

functions:
  - {name: html.EscapeString, params: [s], returns: html_escape(s)}
  - {name: html.UnescapeString, params: [s], returns: html_unescape(s)}
  - {name: encoding/base64.Encoding.EncodeToString, params: [s], returns: "base64_encode(s, self.url, self.raw)"}
  - {name: encoding/base64.Encoding.DecodeString, params: [s], returns: 'go_result(base64_decode(s), "")'}
  - {name: encoding/hex.EncodeToString, params: [s], returns: hex_encode(s)}
  - {name: encoding/hex.DecodeString, params: [s], returns: 'go_parsed(matches(s, "([0-9A-Fa-f]{2})*", "re2", "full"), hex_decode(s), "", "")'}

  # These decoders build only the declared types, and encoding/xml resolves no external entity.
  - {name: encoding/json.Unmarshal, params: [data, target], do: 'return go_decode(data, "json", target)'}
  - {name: encoding/xml.Unmarshal, params: [data, target], do: 'return go_decode(data, "xml", target)'}
  - name: [gopkg.in/yaml.v3.Unmarshal, gopkg.in/yaml.v3.UnmarshalStrict, github.com/BurntSushi/toml.Unmarshal]
    params: [data, target]
    do: return go_decode(data, "yaml", target)
  - {name: encoding/json.NewDecoder, params: [r], do: 'return object("encoding/json.Decoder", "data", go_read(r), "syntax", "json")'}
  - name: [encoding/xml.NewDecoder, encoding/gob.NewDecoder, gopkg.in/yaml.v3.NewDecoder]
    params: [r]
    do: return object("encoding/json.Decoder", "data", go_read(r), "syntax", "xml")
  - {name: encoding/json.Decoder.Decode, params: [target], do: "return go_decode(self.data, self.syntax, target)"}
  - {name: [encoding/json.Decoder.DisallowUnknownFields, encoding/json.Decoder.UseNumber, encoding/json.Encoder.SetIndent]}
  - {name: [encoding/json.Decoder.More, encoding/json.Valid], returns: maybe()}
  - {name: encoding/json.RawMessage, params: [s], returns: s}
  - {name: [encoding/json.Marshal, encoding/json.MarshalIndent], params: [value], do: 'return go_result(go_json(value, true), "")'}
  - {name: encoding/json.NewEncoder, params: [w], do: 'return object("encoding/json.Encoder", "to", w, "escapes", true)'}
  - {name: encoding/json.Encoder.SetEscapeHTML, params: [on], do: self.escapes = on}
  - {name: encoding/json.Encoder.Encode, params: [value], do: "self.to.Write(go_json(value, self.escapes)); return go_may_fail()"}
  - {name: encoding/csv.NewReader, params: [r], do: 'return object("encoding/csv.Reader", "cell", each(decode(go_read(r), "csv")))'}
  - {name: encoding/csv.Reader.Read, returns: "go_result(many(self.cell), nil)"}
  - {name: encoding/csv.Reader.ReadAll, returns: "go_result(many(many(self.cell)), nil)"}

helpers:
  - name: go_decode
    params: [data, syntax, target]
    do: |
      fill(target, decode(data, syntax))
      return go_may_fail()
  - {name: go_json, params: [value, escapes], do: "return json_encode(contents(value), escapes)"}
  - name: go_tag
    params: [field, key]
    do: |
      for _, tag := range field.annotations { if tag.name == key { return tag.args[0] } }
      return ""
