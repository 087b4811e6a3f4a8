import java.io.ObjectStreamClass;
import java.util.Arrays;

/** Prints what reflection and serialisation say of the named classes and those nested in them. */
public class Describe {
    static void describe(Class<?> type) {
        ObjectStreamClass serial = ObjectStreamClass.lookup(type);
        System.out.println(type + " " + (serial == null ? "" : serial.getSerialVersionUID()));
        Object[][] lists = {
            type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors(), type.getNestMembers()
        };
        for (Object[] list : lists) {
            Arrays.stream(list).map(Object::toString).sorted().forEach(System.out::println);
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            describe(nested);
        }
    }

    public static void main(String[] names) throws ClassNotFoundException {
        for (String name : names) {
            describe(Class.forName(name));
        }
    }
}
