package dev.quarry.expression.function.encoding;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;

/** The CFB mode of one bit (NIST SP 800-38A), which the JDK lacks. */
final class BitFeedback {
  private BitFeedback() {}

  /** The block cipher must be set to encrypt, whichever way the text goes. */
  static byte[] run(Cipher block, byte[] register, byte[] text, boolean encrypts)
      throws GeneralSecurityException {
    byte[] stream = new byte[register.length];
    for (int at = 0; at < text.length; at++) {
      for (int shift = Byte.SIZE - 1; shift >= 0; shift--) {
        block.update(register, 0, register.length, stream);
        int given = (text[at] >> shift) & 1;
        int mask = (stream[0] >> (Byte.SIZE - 1)) & 1;
        text[at] ^= (byte) (mask << shift);
        shiftIn(register, encrypts ? given ^ mask : given);
      }
    }
    return text;
  }

  private static void shiftIn(byte[] register, int bit) {
    int carry = bit;
    for (int i = register.length - 1; i >= 0; i--) {
      int moved = (register[i] & 0xFF) << 1 | carry;
      register[i] = (byte) moved;
      carry = moved >> Byte.SIZE;
    }
  }
}
