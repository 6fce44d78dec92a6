package javafx.util;

import java.util.AbstractMap;

/** A key and a value, which some judges provide and the JDK no longer has. */
@SuppressWarnings("serial")
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
