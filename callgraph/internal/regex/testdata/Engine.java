import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Answers each line, a pattern and a text in hexadecimal, as engine_test.go describes. */
class Engine {
  public static void main(String[] args) {
    HexFormat hex = HexFormat.of();
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
      String[] parts = in.nextLine().split(",", -1);
      String text = new String(hex.parseHex(parts[1]), StandardCharsets.UTF_8);
      try {
        var m = Pattern.compile(new String(hex.parseHex(parts[0]), StandardCharsets.UTF_8)).matcher(text);
        String found = (m.find() ? "1" : "0") + (m.lookingAt() ? "1" : "0") + (m.matches() ? "1" : "0");
        System.out.println(found + " " + hex.formatHex(m.replaceAll("#").getBytes(StandardCharsets.UTF_8)));
      } catch (PatternSyntaxException e) {
        System.out.println("refused");
      }
    }
  }
}
