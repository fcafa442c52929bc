language: java
library: the XML parsers, transformers and XPath
reference: https://docs.oracle.com/en/java/javase/21/security/java-api-xml-processing-jaxp-security-guide.html

aliases:
  org.w3c.dom.Document: org.w3c.dom.Node
  org.w3c.dom.Element: org.w3c.dom.Node
  org.w3c.dom.NodeList: org.w3c.dom.Node
  org.dom4j.Document: org.w3c.dom.Node
  org.dom4j.Element: org.w3c.dom.Node
  org.jdom.input.SAXBuilder: org.jdom2.input.SAXBuilder
  javax.xml.bind: jakarta.xml.bind

types:
  # A factory, and each parser that it makes, keeps the options that it was given in `options`.
  - {name: [javax.xml.@Configurable, org.w3c.dom.Node, javax.xml.xpath.XPath, javax.xml.xpath.XPathExpression, jakarta.xml.bind.Unmarshaller]}
  - {name: org.xml.sax.helpers.DefaultHandler}
  - name: [javax.xml.parsers.DocumentBuilderFactory, javax.xml.parsers.DocumentBuilder, javax.xml.parsers.SAXParserFactory, javax.xml.parsers.SAXParser, org.xml.sax.XMLReader,
      javax.xml.stream.XMLInputFactory, javax.xml.transform.TransformerFactory, javax.xml.transform.Transformer, javax.xml.validation.SchemaFactory,
      org.dom4j.io.SAXReader, org.jdom2.input.SAXBuilder]
    extends: [javax.xml.@Configurable]

values:
  - {name: javax.xml.XMLConstants.FEATURE_SECURE_PROCESSING, value: '"secure-processing"'}
  - {name: javax.xml.XMLConstants.ACCESS_EXTERNAL_DTD, value: '"accessExternalDTD"'}
  - {name: javax.xml.XMLConstants.ACCESS_EXTERNAL_SCHEMA, value: '"accessExternalSchema"'}
  - {name: javax.xml.XMLConstants.ACCESS_EXTERNAL_STYLESHEET, value: '"accessExternalStylesheet"'}
  - {name: javax.xml.stream.XMLInputFactory.SUPPORT_DTD, value: '"javax.xml.stream.supportDTD"'}
  - {name: javax.xml.stream.XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, value: '"javax.xml.stream.isSupportingExternalEntities"'}
  - {name: [javax.xml.xpath.XPathConstants.*, javax.xml.transform.OutputKeys.*], value: 'generated(`\w+`)'}

functions:
  - {name: [javax.xml.parsers.DocumentBuilderFactory.newInstance, javax.xml.parsers.DocumentBuilderFactory.newDefaultInstance], returns: 'xml_configured("javax.xml.parsers.DocumentBuilderFactory")'}
  - {name: [javax.xml.parsers.SAXParserFactory.newInstance, javax.xml.parsers.SAXParserFactory.newDefaultInstance], returns: 'xml_configured("javax.xml.parsers.SAXParserFactory")'}
  - name: [javax.xml.stream.XMLInputFactory.newInstance, javax.xml.stream.XMLInputFactory.newFactory, javax.xml.stream.XMLInputFactory.newDefaultFactory]
    returns: xml_configured("javax.xml.stream.XMLInputFactory")
  - {name: javax.xml.transform.TransformerFactory.newInstance, returns: 'xml_configured("javax.xml.transform.TransformerFactory")'}
  - {name: javax.xml.validation.SchemaFactory.newInstance, returns: 'xml_configured("javax.xml.validation.SchemaFactory")'}
  - {name: org.xml.sax.helpers.XMLReaderFactory.createXMLReader, returns: 'xml_configured("org.xml.sax.XMLReader")'}
  - {name: [org.dom4j.io.SAXReader, org.jdom2.input.SAXBuilder], do: self.options = dict()}
  - {name: javax.xml.parsers.DocumentBuilderFactory.newDocumentBuilder, returns: 'xml_configured("javax.xml.parsers.DocumentBuilder", self)'}
  - {name: javax.xml.parsers.SAXParserFactory.newSAXParser, returns: 'xml_configured("javax.xml.parsers.SAXParser", self)'}
  - {name: javax.xml.parsers.SAXParser.getXMLReader, returns: 'object("org.xml.sax.XMLReader", "options", self.options)'}
  - name: [javax.xml.@Configurable.setFeature, javax.xml.@Configurable.setAttribute, javax.xml.@Configurable.setProperty]
    params: [name, value]
    do: |
      // Secure processing bans fetching only where a factory is given it.
      name = after_last(name, "/")
      if name != "secure-processing" || !xml_is_reader(self) { put(self.options, name, value) }
  - {name: javax.xml.@Configurable.setValidating, params: [validating], do: 'put(self.options, "validation", validating)'}
  - {name: javax.xml.@Configurable.setXIncludeAware, params: [aware], do: 'put(self.options, "xinclude", aware)'}
  - {name: [javax.xml.@Configurable.setEntityResolver, javax.xml.@Configurable.setXMLResolver], params: [resolver], do: 'escape(resolver); put(self.options, "resolver", resolver != nil)'}
  # Whether an entity that is not expanded is still fetched depends on the JDK.
  - name: [javax.xml.@Configurable.setExpandEntityReferences, javax.xml.@Configurable.setNamespaceAware,
      javax.xml.@Configurable.setIgnoringComments, javax.xml.@Configurable.setCoalescing, javax.xml.@Configurable.setErrorHandler, javax.xml.transform.Transformer.setOutputProperty]
  - {name: org.xml.sax.XMLReader.setContentHandler, params: [handler], do: self.handler = handler}

  - name: [javax.xml.parsers.DocumentBuilder.parse, org.dom4j.io.SAXReader.read, org.jdom2.input.SAXBuilder.build]
    params: [source]
    do: return xml_node(xml_parse(self, source))
  - name: [javax.xml.parsers.SAXParser.parse, org.xml.sax.XMLReader.parse]
    params: [source, handler]
    do: escape(handler || self.handler, xml_parse(self, source))
  - name: [javax.xml.stream.XMLInputFactory.createXMLStreamReader, javax.xml.stream.XMLInputFactory.createXMLEventReader, javax.xml.validation.SchemaFactory.newSchema]
    params: [source, second]
    do: |
      // The stream may follow the document's name, or come before its encoding.
      return xml_node(xml_parse(self, cond(kind(source) == "text" && second != nil, second, source)))
  - name: javax.xml.transform.TransformerFactory.newTransformer
    params: [stylesheet]
    do: if stylesheet != nil { sink("code_injection", "code", xml_parse(self, stylesheet)) }
    returns: xml_configured("javax.xml.transform.Transformer", self)
  - name: javax.xml.transform.Transformer.transform
    params: [source, result]
    do: |
      data := mangle(xml_parse(self, source))
      if java_is_file(result) { write_file(java_touch(result), data) } else { result.write(data) }
  - name: [org.xml.sax.InputSource, javax.xml.transform.stream.StreamSource, javax.xml.transform.stream.StreamResult, javax.xml.transform.dom.DOMSource]
    params: [source]
    do: return cond(source == nil, object("org.xml.sax.InputSource"), source)
  - {name: [org.xml.sax.InputSource.setCharacterStream, org.xml.sax.InputSource.setByteStream], params: [source], do: self.data = java_read(source)}
  - {name: javax.xml.transform.sax.SAXSource, params: [reader, source], do: 'return cond(source == nil, reader, xml_node(xml_parse(reader, source)))'}
  - {name: [jakarta.xml.bind.JAXBContext.newInstance, jakarta.xml.bind.Unmarshaller.createUnmarshaller], params: [class], do: 'return object("jakarta.xml.bind.Unmarshaller", "class", class || self.class)'}
  - name: jakarta.xml.bind.Unmarshaller.unmarshal
    params: [source]
    do: |
      data := xml_parse(xml_configured("org.xml.sax.XMLReader"), source)
      return cond(kind(self.class) == "class", coerce(self.class, data), data)

  - name: [org.w3c.dom.Node.getDocumentElement, org.w3c.dom.Node.getRootElement, org.w3c.dom.Node.getElementsByTagName, org.w3c.dom.Node.getElementsByTagNameNS,
      org.w3c.dom.Node.getChildNodes, org.w3c.dom.Node.getFirstChild, org.w3c.dom.Node.getNextSibling, org.w3c.dom.Node.getParentNode, org.w3c.dom.Node.getAttributes,
      org.w3c.dom.Node.getNamedItem, org.w3c.dom.Node.item, org.w3c.dom.Node.element, org.w3c.dom.Node.getChild, org.w3c.dom.Node.normalize, org.w3c.dom.Node.close]
    returns: self
  - name: [org.w3c.dom.Node.getTextContent, org.w3c.dom.Node.getNodeValue, org.w3c.dom.Node.getAttribute, org.w3c.dom.Node.getText, org.w3c.dom.Node.getElementText,
      org.w3c.dom.Node.elementText, org.w3c.dom.Node.getChildText, org.w3c.dom.Node.attributeValue, org.w3c.dom.Node.getAttributeValue]
    returns: text(each(self.content))
  - {name: [org.w3c.dom.Node.getNodeName, org.w3c.dom.Node.getTagName, org.w3c.dom.Node.getLocalName], returns: 'restrict(each_key(self.content), `[-.:\w\x{80}-\x{10ffff}]+`)'}
  - {name: [org.w3c.dom.Node.getLength, org.w3c.dom.Node.getNodeType, org.w3c.dom.Node.next], returns: java_count(self.content)}
  - {name: [org.w3c.dom.Node.hasNext, org.w3c.dom.Node.hasChildNodes, org.w3c.dom.Node.hasAttribute], returns: maybe()}
  - {name: [org.w3c.dom.Node.selectNodes], params: [query], returns: 'many(xml_select(query, self))'}
  - {name: [org.w3c.dom.Node.selectSingleNode], params: [query], returns: 'xml_select(query, self)'}

  - {name: [javax.xml.xpath.XPathFactory.newInstance, javax.xml.xpath.XPath.newXPath], returns: 'object("javax.xml.xpath.XPath")'}
  - {name: [javax.xml.xpath.XPath.setXPathVariableResolver, javax.xml.xpath.XPath.setNamespaceContext]}
  - name: javax.xml.xpath.XPath.compile
    params: [query]
    sinks:
      - {class: xpath_injection, context: xpath, value: query}
    returns: object("javax.xml.xpath.XPathExpression", "query", query)
  - {name: javax.xml.xpath.XPathExpression.evaluate, params: [source, type], do: 'return lib("javax.xml.xpath.XPath.evaluate")(self.query, source, type_)'}
  - name: javax.xml.xpath.XPath.evaluate
    params: [query, source, type]
    do: |
      found := xml_select(query, source)
      return cond(type_ == nil, found.getTextContent(), found)

helpers:
  - {name: xml_configured, params: [type, factory], returns: 'object(type_, "options", cond(factory == nil, dict(), copy(factory.options)))'}
  - {name: xml_is_reader, params: [x], returns: 'is(x, "org.xml.sax.XMLReader") || is(x, "org.dom4j.io.SAXReader") || is(x, "org.jdom2.input.SAXBuilder")'}
  - {name: xml_node, params: [content], returns: 'object("org.w3c.dom.Node", "content", content)'}
  - name: xml_select
    params: [query, source]
    sinks:
      - {class: xpath_injection, context: xpath, value: query}
    returns: xml_node(xml_parse(xml_configured("org.xml.sax.XMLReader"), source))
  - name: xml_parse
    params: [parser, source]
    do: |
      if is(source, "org.w3c.dom.Node") { return source.content }
      document := cond(java_is_file(source), file(java_touch(source)), cond(kind(source) == "text", java_open_url(source), java_read(source)))
      options := cond(kind(parser) == "object", parser.options, nil)
      if options == nil || at(options, "resolver", false) && xml_resolves(options) {
        sink("xxe", "xml", unknown("how the parser resolves entities", document))
      } else if xml_resolves(options) {
        sink("xxe", "xml", document)
      }
      return decode(document, "xml")
  # xml_resolves says whether a document can make a parser with these options fetch anything.
  - name: xml_resolves
    params: [options]
    do: |
      if at(options, "xinclude", false) { return true }
      if at(options, "disallow-doctype-decl", false) || !at(options, "javax.xml.stream.supportDTD", true) { return false }
      // Only the JDK's own parser reads secure processing as a ban on fetching.
      secure := at(options, "secure-processing", false) && version("xercesImpl") == nil
      if at(options, "accessExternalDTD", cond(secure, "", "all")) == "" { return false }
      // With external entities off, a DOCTYPE's own URL is still fetched.
      if at(options, "load-external-dtd", true) || at(options, "validation", false) { return true }
      return at(options, "external-general-entities", true) || at(options, "external-parameter-entities", true)
