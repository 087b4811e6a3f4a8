package holdfast.javac.splice;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Makes the copy of {@code support.Checks} that goes beside a checked class, by renaming its constant pool. */
public final class SupportClass {
    /** Added to the checked class's name. Build tools take a name with '$' for a part of that class. */
    public static final String SUFFIX = "$$Holdfast";

    private static final String TEMPLATE = "holdfast/javac/support/Checks";
    private static final String TEMPLATE_HOST = "holdfast/javac/support/Host";
    private static final int JAVA_7 = 51;
    private static final int ACC_SYNTHETIC = 0x1000;

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;

    private final byte[] template;

    public SupportClass() throws IOException {
        try (InputStream stream = SupportClass.class.getModule().getResourceAsStream(TEMPLATE + ".class")) {
            if (stream == null) {
                throw new IOException("the plugin's jar is incomplete");
            }
            template = stream.readAllBytes();
        }
    }

    /** The class file for the top-level class of that binary name. */
    public byte[] bytesFor(String className) throws IOException {
        DataInputStream input = new DataInputStream(new ByteArrayInputStream(template));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        output.writeInt(input.readInt());
        input.readInt();
        output.writeInt(JAVA_7);
        copyConstants(input, output, className.replace('.', '/'));
        output.writeShort(input.readUnsignedShort() | ACC_SYNTHETIC);
        input.transferTo(output);
        return bytes.toByteArray();
    }

    private static void copyConstants(DataInputStream input, DataOutputStream output, String host) throws IOException {
        int count = input.readUnsignedShort();
        output.writeShort(count);
        int index = 1;
        while (index < count) {
            int tag = input.readUnsignedByte();
            output.writeByte(tag);
            boolean isWide = tag == LONG || tag == DOUBLE;
            if (tag == UTF8) {
                output.writeUTF(renamed(input.readUTF(), host));
            } else if (tag == CLASS || tag == STRING) {
                output.writeShort(input.readShort());
            } else {
                output.write(input.readNBytes(isWide ? Long.BYTES : Integer.BYTES));
            }
            index += isWide ? 2 : 1;
        }
    }

    private static String renamed(String text, String host) {
        if (text.equals(TEMPLATE)) {
            return host + SUFFIX;
        }
        return text.equals(TEMPLATE_HOST) ? host : text;
    }
}
