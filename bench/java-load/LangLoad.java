import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.CharSetUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Keeps Commons Lang's loops over text and arrays busy for some milliseconds, and sums up what they return. */
public final class LangLoad implements LongSupplier {
    private static final int INPUTS = 400;

    private final String[] lines = new String[INPUTS];
    private final int[][] rows = new int[INPUTS][];

    public LangLoad() {
        Random random = new Random(1);
        for (int i = 0; i < INPUTS; i++) {
            StringBuilder line = new StringBuilder();
            random.ints(8 + random.nextInt(120), 0, 32)
                    .forEach(letter -> line.append(letter < 26 ? (char) ('a' + letter) : ' '));
            lines[i] = line.toString();
            rows[i] = random.ints(8 + random.nextInt(250), 0, 1000).toArray();
        }
    }

    @Override
    public long getAsLong() {
        long sum = 0;
        for (int i = 1; i < INPUTS; i++) {
            sum += search(lines[i], lines[i - 1]) + edit(lines[i]) + rearrange(rows[i]);
        }
        return sum;
    }

    private static long search(String line, String other) {
        long sum = StringUtils.countMatches(line, 'e') + StringUtils.countMatches(line, "th");
        sum += StringUtils.indexOfIgnoreCase(line, "QU") + StringUtils.indexOfAny(line, 'x', 'z');
        sum += StringUtils.indexOfDifference(line, line + other) + StringUtils.ordinalIndexOf(line, " ", 3);
        sum += CharSetUtils.count(line, "a-f");
        return sum + (StringUtils.isAlphaSpace(line) ? 1 : 0);
    }

    private static long edit(String line) {
        String[] words = StringUtils.split(line);
        long sum = StringUtils.join(words, '-').length();
        sum += StringUtils.swapCase(line).hashCode();
        sum += StringUtils.normalizeSpace(line).length();
        sum += StringUtils.deleteWhitespace(line).length();
        sum += StringUtils.replaceChars(line, "aeiou", "AEI").length();
        sum += StringUtils.replace(line, "a", "an").length();
        return sum + StringUtils.leftPad(StringUtils.strip(line, "abc "), 140).length();
    }

    private static long rearrange(int[] row) {
        int[] copy = row.clone();
        ArrayUtils.reverse(copy);
        ArrayUtils.shift(copy, 7);
        long sum = ArrayUtils.indexOf(copy, 500) + ArrayUtils.lastIndexOf(copy, 250);
        sum += NumberUtils.max(copy) - NumberUtils.min(copy);
        sum += ArrayUtils.removeAll(copy, 1, 3, 5).length;
        return sum + Arrays.hashCode(ArrayUtils.toPrimitive(ArrayUtils.toObject(copy)));
    }
}
