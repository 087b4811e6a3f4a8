package holdfast.javac.splice;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** Makes the copy of a class in {@code support} that goes beside a checked class, by renaming its constant pool. */
public final class SupportClass {
    /** Added to the checked class's name. Build tools take a name with '$' for a part of that class. */
    public static final String SUFFIX = "$$Holdfast";

    /** The same for the class that probes call. */
    public static final String TRACER_SUFFIX = "$$Tracer" + SUFFIX;

    private static final String FOLDER = "holdfast/javac/support/";
    private static final int JAVA_7 = 51;
    private static final int ACC_SYNTHETIC = 0x1000;

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;

    private SupportClass() {}

    /** The class file of the checks of the top-level class of that binary name. */
    public static byte[] checksFor(String className) throws IOException {
        String host = className.replace('.', '/');
        return copy("Checks", Map.of(FOLDER + "Checks", host + SUFFIX, FOLDER + "Host", host));
    }

    /** The class file that its probes call. */
    public static byte[] tracerFor(String className, String tracePath) throws IOException {
        String name = className.replace('.', '/') + TRACER_SUFFIX;
        return copy("Tracer", Map.of(FOLDER + "Tracer", name, FOLDER + "Trace", tracePath));
    }

    private static byte[] template(String name) throws IOException {
        try (InputStream stream = SupportClass.class.getModule().getResourceAsStream(FOLDER + name + ".class")) {
            if (stream == null) {
                throw new IOException("the plugin's jar is incomplete");
            }
            return stream.readAllBytes();
        }
    }

    private static byte[] copy(String name, Map<String, String> renamings) throws IOException {
        DataInputStream input = new DataInputStream(new ByteArrayInputStream(template(name)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        output.writeInt(input.readInt());
        input.readInt();
        output.writeInt(JAVA_7);
        copyConstants(input, output, renamings);
        output.writeShort(input.readUnsignedShort() | ACC_SYNTHETIC);
        input.transferTo(output);
        return bytes.toByteArray();
    }

    private static void copyConstants(DataInputStream input, DataOutputStream output, Map<String, String> renamings)
            throws IOException {
        int count = input.readUnsignedShort();
        output.writeShort(count);
        int index = 1;
        while (index < count) {
            int tag = input.readUnsignedByte();
            output.writeByte(tag);
            boolean isWide = tag == LONG || tag == DOUBLE;
            if (tag == UTF8) {
                String text = input.readUTF();
                output.writeUTF(renamings.getOrDefault(text, text));
            } else if (tag == CLASS || tag == STRING) {
                output.writeShort(input.readShort());
            } else {
                output.write(input.readNBytes(isWide ? Long.BYTES : Integer.BYTES));
            }
            index += isWide ? 2 : 1;
        }
    }
}
