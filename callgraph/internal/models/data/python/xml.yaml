language: python
library: the XML parsers of the standard library, lxml, defusedxml and elementpath
reference: https://docs.python.org/3/library/xml.html

aliases:
  xml.etree.cElementTree: xml.etree.ElementTree
  defusedxml.cElementTree: defusedxml.ElementTree
  xml.etree.ElementTree.ParseError: builtins.SyntaxError
  lxml.etree.XMLSyntaxError: builtins.SyntaxError

types:
  # A node stands for any node of its document, _data. A parser's _resolves is nil where that depends on lxml's version.
  - name: [xml.Node, xml.Parser, xml.XPath]
  - {name: [lxml.etree.XMLParser, lxml.etree.ETCompatXMLParser], extends: [xml.Parser]}
  - {name: xml.sax.SAXException, extends: [builtins.Exception]}

values:
  - name: xml.sax.handler.feature_external_ges
    value: '"http://xml.org/sax/features/external-general-entities"'
  - name: xml.sax.handler.feature_external_pes
    value: '"http://xml.org/sax/features/external-parameter-entities"'
  - name: [xml.sax.handler.feature_namespaces, xml.sax.handler.feature_validation]
    value: '"other"'
  - name: [xml.Node.text, xml.Node.tail, xml.Node.data, xml.Node.nodeValue, xml.Node.value, xml.Node.wholeText, xml.Node.attrib]
    value: decode(self._data, "xml")
  - name: [xml.Node.tag, xml.Node.tagName, xml.Node.nodeName, xml.Node.localName]
    value: decode(self._data, "xml name")
  - name: [xml.Node.documentElement, xml.Node.firstChild, xml.Node.lastChild, xml.Node.parentNode, xml.Node.nextSibling, xml.Node.attributes]
    value: self
  - name: xml.Node.childNodes
    value: many(self)
  - name: [xml.Node.nodeType, xml.Node.TEXT_NODE, xml.Node.ELEMENT_NODE, xml.dom.pulldom.START_ELEMENT, xml.dom.pulldom.END_ELEMENT,
      xml.dom.pulldom.CHARACTERS]
    value: py_some_int()

functions:
  # Since Python 3.7.1 the standard parsers fetch no external entity unless a SAX parser is told to.
  - name: [xml.etree.ElementTree.fromstring, xml.etree.ElementTree.XML, defusedxml.ElementTree.fromstring, defusedxml.ElementTree.XML,
      defusedxml.minidom.parseString, defusedxml.lxml.fromstring, xml.dom.expatbuilder.parseString, lxml.html.fromstring, lxml.etree.HTML]
    params: [text]
    returns: py_xml(text, false)
  - name: [xml.etree.ElementTree.parse, defusedxml.ElementTree.parse, defusedxml.minidom.parse, defusedxml.lxml.parse]
    params: [source]
    returns: py_xml(py_source(source), false)
  - name: [xml.etree.ElementTree.iterparse, defusedxml.ElementTree.iterparse]
    params: [source]
    returns: py_xml_events(py_source(source), false)
  - name: xml.dom.minidom.parseString
    params: [string, parser]
    returns: py_xml(string, py_resolves(parser, false))
  - name: xml.dom.minidom.parse
    params: [file, parser]
    returns: py_xml(py_source(file), py_resolves(parser, false))
  - name: xml.dom.pulldom.parseString
    params: [string, parser]
    returns: object("xml.Node", "_data", string, "_events", py_xml_events(string, py_resolves(parser, false)))
  - name: xml.dom.pulldom.parse
    params: [stream_or_string, parser]
    do: return lib("xml.dom.pulldom.parseString")(py_source(stream_or_string), parser)
  - name: [xmltodict.parse]
    params: [xml_input]
    returns: decode(py_read(xml_input), "xml")

  - name: [xml.sax.make_parser, xml.sax.expatreader.create_parser, xml.etree.ElementTree.XMLParser, lxml.etree.HTMLParser]
    returns: object("xml.Parser", "_resolves", false)
  - name: defusedxml.sax.make_parser
    returns: object("xml.Parser", "_resolves", false, "_defused", true)
  - name: xml.Parser.setFeature
    params: [name, state]
    do: if name == lib("xml.sax.handler.feature_external_ges") && !self._defused { self._resolves = !!state }
  - name: xml.Parser.setContentHandler
    params: [handler]
    do: self._handler = handler
  - name: xml.Parser.setErrorHandler
  - name: xml.Parser.parse
    params: [source]
    do: py_sax(py_source(source), self._handler, self._resolves)
  - name: xml.Parser.feed
    params: [data]
    do: self._fed = py_sax(data, self._handler, self._resolves)
  - name: xml.Parser.close
    returns: self._fed
  - name: [xml.sax.parseString, defusedxml.sax.parseString]
    params: [string, handler]
    do: py_sax(string, handler, false)
  - name: [xml.sax.parse, defusedxml.sax.parse]
    params: [source, handler]
    do: py_sax(py_source(source), handler, false)

  # lxml resolves external entities by default before 5.0, and in iterparse and ETCompatXMLParser before 6.1.
  - name: lxml.etree.XMLParser
    params: ["*", resolve_entities]
    do: self._resolves = py_lxml_resolves(resolve_entities, py_at_least("lxml", 5, 0))
  - name: lxml.etree.ETCompatXMLParser
    params: ["*", resolve_entities]
    do: self._resolves = py_lxml_resolves(resolve_entities, py_at_least("lxml", 6, 1))
  - name: [lxml.etree.fromstring, lxml.etree.XML, lxml.objectify.fromstring]
    params: [text, parser]
    returns: py_xml(text, py_resolves(parser, py_lxml_default()))
  - name: [lxml.etree.parse, lxml.objectify.parse]
    params: [source, parser]
    returns: py_xml(py_source(source), py_resolves(parser, py_lxml_default()))
  - name: lxml.etree.iterparse
    params: [source, events, resolve_entities]
    returns: py_xml_events(py_source(source), py_lxml_resolves(resolve_entities, py_at_least("lxml", 6, 1)))
  - name: lxml.etree.set_default_parser
    params: [parser]
    do: state.lxml_parser = parser

  - name: [xml.etree.ElementTree.tostring, lxml.etree.tostring, lxml.html.tostring, defusedxml.ElementTree.tostring]
    params: [element]
    returns: mangle(contents(element))
  - name: [xml.Node.toxml, xml.Node.toprettyxml, xml.Node.text_content]
    returns: mangle(self._data)
  - name: [xml.Node.getroot, xml.Node.getroottree, xml.Node.getparent, xml.Node.@index, xml.Node.item, xml.Node.expandNode]
    returns: self
  - name: xml.Node.find
    params: [path]
    do: py_xpath_text(path)
    returns: oneof(self, nil)
  - name: [xml.Node.findall, xml.Node.iterfind]
    params: [path]
    do: py_xpath_text(path)
    returns: many(self)
  - name: [xml.Node.iter, xml.Node.getchildren, xml.Node.getElementsByTagName]
    returns: many(self)
  - name: xml.Node.@items
    returns: cond(has(self, "_events"), self._events, many(self))
  - name: [xml.Node.get, xml.Node.findtext, xml.Node.getAttribute, xml.Node.itertext, xml.Node.items, xml.Node.keys]
    returns: decode(self._data, "xml")
  - name: xml.Node.xpath
    params: [_path]
    returns: py_xpath(self, _path)
  - name: [lxml.etree.XPath, lxml.etree.ETXPath, elementpath.Selector]
    params: [path]
    returns: object("xml.XPath", "_path", py_xpath_text(path))
  - name: [xml.XPath.@call, xml.XPath.select, xml.XPath.iter_select]
    params: [root]
    returns: py_xpath(root, self._path)
  - name: [elementpath.select, elementpath.iter_select]
    params: [root, path]
    returns: py_xpath(root, path)
  - name: [xml.Node.@truth, xml.Node.hasAttribute]
    returns: maybe()

helpers:
  - name: py_xpath_text
    params: [path]
    sinks:
      - {class: xpath_injection, context: xpath, value: py_text(path)}
    returns: path
  - name: py_xpath
    params: [root, path]
    do: py_xpath_text(path)
    returns: decode(contents(root), "xml")
  - name: py_xml
    params: [data, resolves]
    do: |
      if resolves == nil { sink("xxe", "xml", py_by_version("lxml", data)) } else if resolves { sink("xxe", "xml", data) }
      return object("xml.Node", "_data", data)
  - name: py_xml_events
    params: [data, resolves]
    returns: many(tuple(generated(), py_xml(data, resolves)))
  - name: py_resolves
    params: [parser, otherwise]
    returns: cond(parser == nil, otherwise, cond(is(parser, "xml.Parser"), parser._resolves, nil))
  - name: py_lxml_resolves
    params: [option, safe_default]
    do: |
      if option != nil { return option != "internal" && !!option }
      return cond(safe_default == nil, nil, !safe_default)
  - name: py_lxml_default
    returns: py_resolves(state.lxml_parser, py_lxml_resolves(nil, py_at_least("lxml", 5, 0)))
  - name: py_sax
    params: [data, handler, resolves]
    do: |
      document := py_xml(data, resolves)
      for name, count := range dict("startElement", 2, "characters", 1, "endElement", 1) {
        if method := py_own_method(handler, name); method != nil { apply(method, list(document.text, document.attrib)[:count]) }
      }
      return document
