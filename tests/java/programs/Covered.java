import java.util.List;

/** Loops and methods of each shape that gets checks, of which some run in part and some not at all. */
public class Covered {
    static int count(int[] values) {
        int found = 0;
        for (int i = 0; i < values.length; i++) {
            if (values[i] > 0) {
                found++;
            }
        }
        return found;
    }

    static int neverRun(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at;
    }

    static int repeat(long limit) {
        long up = 0;
        long down = limit;
        do {
            up++;
            down--;
        } while (up < down);
        return (int) up;
    }

    static int endless(char[] letters, boolean skips) {
        int kept = 0;
        int at = 0;
        while (true) {
            char letter;
            if (at >= letters.length) {
                break;
            }
            letter = letters[at++];
            if (!skips || letter != ' ') {
                kept++;
            }
        }
        return kept;
    }

    static int each(Iterable<String> words) {
        int longest = 0;
        for (String word : words) {
            int length = word.length();
            if (length > longest) {
                longest = length;
            }
        }
        return longest;
    }

    private static void clear(int[] cells, int n) {
        for (int i = 0; i < n; i++) {
            cells[i] = 0;
        }
    }

    public static void main(String[] arguments) {
        clear(new int[4], 4);
        System.out.println(count(new int[] {1, 2}) + repeat(9) + endless("a b".toCharArray(), false) + each(List.of()));
    }
}
