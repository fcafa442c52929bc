// Answers each line, a pattern and a text in hexadecimal, as engine_test.go describes.
for (const line of require("fs").readFileSync(0, "utf8").trimEnd().split("\n")) {
  const [source, text] = line.split(",").map((part) => Buffer.from(part, "hex").toString());
  const [, flags = "", pattern] = source.match(/^(?:\(\?([a-z]+)\))?(.*)$/s);
  try {
    const all = new RegExp(pattern, flags + "g");
    const modes = [[pattern, ""], [pattern, "y"], [`(?:${pattern})(?![^])`, "y"]];
    const found = modes.map(([p, sticky]) => +new RegExp(p, flags + sticky).test(text)).join("");
    console.log(found, Buffer.from(text.replace(all, "#")).toString("hex"));
  } catch {
    console.log("refused");
  }
}
