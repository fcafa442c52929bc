language: java
library: the exceptions of the JDK
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/lang/Throwable.html

types:
  - {name: java.lang.Throwable, sealed: true}
  - name: [java.lang.Exception, java.lang.Error]
    extends: [java.lang.Throwable]
    sealed: true
  - name: [java.lang.AssertionError, java.lang.VirtualMachineError, java.lang.LinkageError]
    extends: [java.lang.Error]
    sealed: true
  - name: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
    extends: [java.lang.VirtualMachineError]
    sealed: true
  - name: [java.lang.RuntimeException, java.lang.InterruptedException, java.lang.CloneNotSupportedException, java.lang.ReflectiveOperationException,
      java.io.IOException, java.sql.SQLException, java.net.URISyntaxException, java.text.ParseException, java.security.GeneralSecurityException,
      java.util.concurrent.ExecutionException, java.util.concurrent.TimeoutException, javax.naming.NamingException, javax.script.ScriptException,
      org.xml.sax.SAXException, javax.xml.parsers.ParserConfigurationException, javax.xml.stream.XMLStreamException,
      javax.xml.transform.TransformerException, javax.xml.xpath.XPathExpressionException]
    extends: [java.lang.Exception]
    sealed: true
  - name: [java.lang.ClassNotFoundException, java.lang.IllegalAccessException, java.lang.InstantiationException, java.lang.NoSuchMethodException,
      java.lang.NoSuchFieldException, java.lang.reflect.InvocationTargetException]
    extends: [java.lang.ReflectiveOperationException]
    sealed: true
  - name: [java.lang.ArithmeticException, java.lang.ClassCastException, java.lang.IllegalArgumentException, java.lang.IllegalStateException,
      java.lang.IndexOutOfBoundsException, java.lang.NegativeArraySizeException, java.lang.NullPointerException, java.lang.SecurityException,
      java.lang.UnsupportedOperationException, java.util.NoSuchElementException, java.util.ConcurrentModificationException,
      java.util.concurrent.CompletionException, java.io.UncheckedIOException, java.time.DateTimeException]
    extends: [java.lang.RuntimeException]
    sealed: true
  - name: [java.time.format.DateTimeParseException]
    extends: [java.time.DateTimeException]
    sealed: true
  - name: [java.lang.NumberFormatException, java.nio.file.InvalidPathException, java.util.regex.PatternSyntaxException]
    extends: [java.lang.IllegalArgumentException]
    sealed: true
  - name: [java.lang.ArrayIndexOutOfBoundsException, java.lang.StringIndexOutOfBoundsException]
    extends: [java.lang.IndexOutOfBoundsException]
    sealed: true
  - name: [java.io.FileNotFoundException, java.io.EOFException, java.io.UnsupportedEncodingException, java.io.InvalidClassException,
      java.io.InvalidObjectException, java.net.MalformedURLException, java.net.UnknownHostException, java.net.SocketException,
      java.nio.file.NoSuchFileException, java.nio.file.AccessDeniedException, java.nio.file.FileAlreadyExistsException, java.util.zip.ZipException]
    extends: [java.io.IOException]
    sealed: true
  - name: [java.security.NoSuchAlgorithmException, java.security.InvalidKeyException]
    extends: [java.security.GeneralSecurityException]
    sealed: true

functions:
  - name: java.lang.Throwable
    params: [message, cause]
    do: |
      if kind(message) == "object" || is(message, "java.lang.Throwable") { message, cause = java_text(message), message }
      self.detailMessage, self.causedBy, self.constructed = message, cause, true
  # What a library throws may quote anything that it was given.
  - name: [java.lang.Throwable.getMessage, java.lang.Throwable.getLocalizedMessage]
    do: return cond(kind(self) == "object" && self.constructed, self.detailMessage, unknown("the message of an exception", self))
  - {name: java.lang.Throwable.getCause, do: 'return cond(kind(self) == "object" && self.constructed, self.causedBy, self)'}
  - {name: java.lang.Throwable.initCause, params: [cause], do: self.causedBy = cause, returns: self}
  - {name: java.lang.Throwable.fillInStackTrace, returns: self}
  - {name: [java.lang.Throwable.toString, java.lang.Throwable.@text], do: 'return concat(generated(`[\w.$]+`), ": ", java_text(self.getMessage()))'}
  - {name: java.lang.Throwable.printStackTrace, params: [out], do: 'if out != nil { out.println(self.toString()) }'}
  - {name: java.lang.Throwable.getStackTrace, returns: 'many(generated(`[\w.$():]+`))'}
  - {name: java.lang.Throwable.addSuppressed}
  - {name: java.sql.SQLException.getErrorCode, returns: java_count()}
  - {name: java.sql.SQLException.getSQLState, returns: 'generated(`\w{5}`)'}

helpers:
  - {name: java_error, params: [type, message], returns: 'object(type_, "detailMessage", message, "constructed", true)'}
  - {name: java_throw, params: [type, message], do: 'throw(java_error(type_, message))'}
