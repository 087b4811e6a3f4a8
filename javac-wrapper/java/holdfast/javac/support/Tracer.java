package holdfast.javac.support;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * What probes call while {@code holdfast learn} runs the tests. Each traced class has a renamed copy beside it, under
 * the same rules as {@link Checks}. It writes a mapped file with no lock, as common/trace_layout.h lays out, so threads
 * and JVMs share one trace, and what was noted outlasts a JVM that is killed.
 */
final class Tracer {
    /** Each copy has the path of its trace here. */
    private static final String PATH = "holdfast/javac/support/Trace";

    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
    private static final int WORD = 8;
    private static final int VISITS_AT = 16;
    private static final int THINNED_AT = 24;
    private static final int FLAGS_AT = 32;
    private static final int CLASSES = 128;
    private static final int PLACE_BITS = 5;
    private static final int MOST_VISITS = 10000;
    private static final int FULL_VISITS = 65536;
    private static final int LONGEST_GAP = 255;

    /** A probe is longer than 256 bytes, so its offset shifted by this much is a number of its own. */
    private static final int PROBE_BITS = 8;

    /** Null once the trace is gone. */
    private static final ByteBuffer TRACE = map();

    /** For each probe: how many visits to pass over, and how many it has noted. */
    private static final int[] GAPS = new int[TRACE == null ? 0 : (TRACE.capacity() >> PROBE_BITS) + 1];

    private static final int[] NOTED = new int[GAPS.length];

    private Tracer() {}

    /** A thread that has been interrupted cannot use a channel, and a test may well run code in that state. */
    private static ByteBuffer map() {
        boolean wasInterrupted = Thread.interrupted();
        try {
            if (!new File(PATH).isFile()) {
                return null;
            }
            try (RandomAccessFile file = new RandomAccessFile(PATH, "rw")) {
                return file.getChannel()
                        .map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                        .order(ByteOrder.nativeOrder());
            }
        } catch (IOException | SecurityException unavailable) {
            return null;
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Whether to note this visit: the probe's condition fails, and it is not one to pass over. */
    static boolean isDue(boolean holds, int probe) {
        return !holds && TRACE != null && --GAPS[probe >> PROBE_BITS] < 0;
    }

    static void note(int probe, long[] values) {
        long visits = TRACE.getLong(probe + VISITS_AT);
        if (visits < MOST_VISITS) {
            TRACE.putLong(probe + VISITS_AT, visits + 1);
        }
        long hash = MULTIPLIER;
        int flags = probe + FLAGS_AT;
        for (long value : values) {
            long sign = value >> (Long.SIZE - 1);
            int flag = flags + Long.SIZE - Long.numberOfLeadingZeros(value ^ sign) + (int) (sign & Long.SIZE);
            if (TRACE.get(flag) == 0) {
                TRACE.put(flag, (byte) 1);
            }
            flags += CLASSES;
            hash = (hash + value) * MULTIPLIER;
        }
        int row = flags + (int) (hash >>> (Long.SIZE - PLACE_BITS)) * (values.length + 1) * WORD;
        long rank = hash << PLACE_BITS >>> 1 | 1;
        if (rank > TRACE.getLong(row)) {
            writeRow(row, rank, values);
        }
        setPace(probe, rank);
    }

    /** The gap comes from the row's hash, so that it does not fall in step with a loop. */
    private static void setPace(int probe, long rank) {
        int number = probe >> PROBE_BITS;
        if (NOTED[number] < FULL_VISITS) {
            NOTED[number]++;
            GAPS[number] = 0;
        } else {
            TRACE.putLong(probe + THINNED_AT, 1);
            GAPS[number] = (int) (rank >> Integer.SIZE) & LONGEST_GAP;
        }
    }

    private static void writeRow(int row, long rank, long[] values) {
        TRACE.putLong(row, rank);
        for (int i = 0; i < values.length; i++) {
            TRACE.putLong(row + (i + 1) * WORD, values[i]);
        }
    }
}
