import java.io.IOException;
import java.io.StringReader;

public class Sinks {
    static String hit() throws IOException {
        System.out.println("hit");
        return "x";
    }

    static void skipped(boolean yes) {
        try {
            if (yes) hit(); // sink
            else System.out.println("wrong branch");
        } catch (IOException e) {
        }
    }

    static int assigned() throws IOException {
        final String out;
        out = hit(); // sink
        return out.length();
    }

    static boolean declared() throws IOException {
        var out = String.valueOf(
            hit()); // sink
        return out.isEmpty();
    }

    static String returned() throws IOException { return hit(); } // sink

    static Object resource() throws IOException {
        try (var reader = new StringReader(hit())) { // sink
            return reader.read();
        }
    }

    interface Handler { void handle() throws IOException; }

    public static void main(String[] args) throws IOException {
        skipped(true);
        assigned();
        declared();
        returned();
        resource();
        Handler handler = () -> {
            String out = hit(); // sink
        };
        handler.handle();
        System.out.println("end");
    }
}
