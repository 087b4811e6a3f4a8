package holdfast.javac.suggest;

import holdfast.javac.internal.Trial;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;

/**
 * Finds getters in class files, so that a library's count too, and an incremental build judges a call as a full one
 * does. JDK 17 has no public reader of class files.
 */
final class CompiledGetters {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;

    /** The size of each other kind of constant, by its tag. */
    private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final int ACC_SYNCHRONIZED = 0x20;
    private static final int ACC_BRIDGE = 0x40;
    private static final int ALOAD_0 = 0x2a;
    private static final int GETFIELD = 0xb4;
    private static final int IRETURN = 0xac;
    private static final int ARETURN = 0xb0;
    private static final int GETTER_SIZE = 5;

    private final Map<TypeElement, Set<String>> namesByClass = new HashMap<>();

    boolean isGetter(ExecutableElement method) {
        return method.getParameters().isEmpty()
                && namesByClass
                        .computeIfAbsent(Members.ownerOf(method), CompiledGetters::read)
                        .contains(method.getSimpleName().toString());
    }

    private static Set<String> read(TypeElement type) {
        JavaFileObject file = Trial.classFileOf(type);
        if (file == null) {
            return Set.of();
        }
        try (InputStream stream = file.openInputStream()) {
            DataInputStream input = new DataInputStream(new ByteArrayInputStream(stream.readAllBytes()));
            input.readLong(); // magic and version
            String[] texts = readConstants(input);
            input.skipNBytes(3 * Short.BYTES); // flags, this class and its superclass
            input.skipNBytes((long) input.readUnsignedShort() * Short.BYTES); // interfaces
            readMembers(input, texts); // fields
            return readMembers(input, texts);
        } catch (IOException | IndexOutOfBoundsException unreadable) {
            return Set.of();
        }
    }

    private static String[] readConstants(DataInputStream input) throws IOException {
        String[] texts = new String[input.readUnsignedShort()];
        int index = 1;
        while (index < texts.length) {
            int tag = input.readUnsignedByte();
            texts[index] = tag == UTF8 ? input.readUTF() : "";
            input.skipNBytes(CONSTANT_SIZES[tag]);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        return texts;
    }

    /** Returns the names of the getters among them. */
    private static Set<String> readMembers(DataInputStream input, String[] texts) throws IOException {
        Set<String> getters = new HashSet<>();
        for (int members = input.readUnsignedShort(); members > 0; members--) {
            boolean isPlain = (input.readUnsignedShort() & (ACC_SYNCHRONIZED | ACC_BRIDGE)) == 0;
            String name = texts[input.readUnsignedShort()];
            boolean takesNothing = texts[input.readUnsignedShort()].startsWith("()");
            for (int attributes = input.readUnsignedShort(); attributes > 0; attributes--) {
                boolean isCode = texts[input.readUnsignedShort()].equals("Code");
                byte[] attribute = input.readNBytes(input.readInt());
                if (isPlain && takesNothing && isCode && onlyReturnsField(attribute)) {
                    getters.add(name);
                }
            }
        }
        return getters;
    }

    private static boolean onlyReturnsField(byte[] attribute) throws IOException {
        DataInputStream code = new DataInputStream(new ByteArrayInputStream(attribute));
        code.readInt(); // the sizes of the stack and the locals
        if (code.readInt() != GETTER_SIZE
                || code.readUnsignedByte() != ALOAD_0
                || code.readUnsignedByte() != GETFIELD) {
            return false;
        }
        code.readShort();
        int last = code.readUnsignedByte();
        return last >= IRETURN && last <= ARETURN;
    }
}
