import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Takes the first legal action. */
public class First {
    public static void main(String[] args) throws Exception {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        int id = 0;
        for (String line; (line = lines.readLine()) != null; ) {
            if (line.startsWith("{\"type\":\"hello\"")) {
                System.out.println("{\"type\":\"ready\"}");
            } else if (line.startsWith("{\"type\":\"act\"")) {
                String action = line.split("\"legal\":\\[\"")[1].split("\"")[0];
                System.out.println("{\"id\":" + ++id + ",\"action\":\"" + action + "\"}");
            }
        }
    }
}
