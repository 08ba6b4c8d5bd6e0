package dev.quarry.types.text;

import com.google.common.base.Enums;
import com.google.common.collect.Maps;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A character set with its rules for comparing. The name says which set, and which rules. */
@SuppressWarnings("ImmutableEnumChecker") // the collator is made on first use and never changes
public enum Collation {
  ASCII_GENERAL_CI(11),
  ASCII_BIN(65),
  BIG5_CHINESE_CI(1),
  BIG5_BIN(84),
  BINARY(63),
  CP1250_GENERAL_CI(26),
  CP1250_CROATIAN_CI(44),
  CP1250_BIN(66),
  CP1250_POLISH_CI(99),
  CP1251_BULGARIAN_CI(14),
  CP1251_UKRAINIAN_CI(23),
  CP1251_BIN(50),
  CP1251_GENERAL_CI(51),
  CP1251_GENERAL_CS(52),
  CP1256_GENERAL_CI(57),
  CP1256_BIN(67),
  CP1257_LITHUANIAN_CI(29),
  CP1257_BIN(58),
  CP1257_GENERAL_CI(59),
  CP850_GENERAL_CI(4),
  CP850_BIN(80),
  CP852_GENERAL_CI(40),
  CP852_BIN(81),
  CP866_GENERAL_CI(36),
  CP866_BIN(68),
  CP932_JAPANESE_CI(95),
  CP932_BIN(96),
  EUCKR_KOREAN_CI(19),
  EUCKR_BIN(85),
  GB18030_CHINESE_CI(248),
  GB18030_BIN(249),
  GB2312_CHINESE_CI(24),
  GB2312_BIN(86),
  GBK_CHINESE_CI(28),
  GBK_BIN(87),
  GREEK_GENERAL_CI(25),
  GREEK_BIN(70),
  HEBREW_GENERAL_CI(16),
  HEBREW_BIN(71),
  KOI8R_GENERAL_CI(7),
  KOI8R_BIN(74),
  KOI8U_GENERAL_CI(22),
  KOI8U_BIN(75),
  LATIN1_GERMAN1_CI(5),
  LATIN1_SWEDISH_CI(8),
  LATIN1_DANISH_CI(15),
  LATIN1_GERMAN2_CI(31),
  LATIN1_BIN(47),
  LATIN1_GENERAL_CI(48),
  LATIN1_GENERAL_CS(49),
  LATIN1_SPANISH_CI(94),
  LATIN2_GENERAL_CI(9),
  LATIN2_HUNGARIAN_CI(21),
  LATIN2_CROATIAN_CI(27),
  LATIN2_BIN(77),
  LATIN5_TURKISH_CI(30),
  LATIN5_BIN(78),
  LATIN7_ESTONIAN_CS(20),
  LATIN7_GENERAL_CI(41),
  LATIN7_GENERAL_CS(42),
  LATIN7_BIN(79),
  MACCE_GENERAL_CI(38),
  MACCE_BIN(43),
  MACROMAN_GENERAL_CI(39),
  MACROMAN_BIN(53),
  SJIS_JAPANESE_CI(13),
  SJIS_BIN(88),
  UCS2_GENERAL_CI(35),
  UCS2_BIN(90),
  UCS2_UNICODE_CI(128),
  UCS2_UNICODE_520_CI(150),
  UJIS_JAPANESE_CI(12),
  UJIS_BIN(91),
  UTF16_GENERAL_CI(54),
  UTF16_BIN(55),
  UTF16_UNICODE_CI(101),
  UTF16_UNICODE_520_CI(123),
  UTF16LE_GENERAL_CI(56),
  UTF16LE_BIN(62),
  UTF32_GENERAL_CI(60),
  UTF32_BIN(61),
  UTF32_UNICODE_CI(160),
  UTF32_UNICODE_520_CI(182),
  UTF8MB3_GENERAL_CI(33),
  UTF8MB3_BIN(83),
  UTF8MB3_UNICODE_CI(192),
  UTF8MB3_ICELANDIC_CI(193),
  UTF8MB3_LATVIAN_CI(194),
  UTF8MB3_ROMANIAN_CI(195),
  UTF8MB3_SLOVENIAN_CI(196),
  UTF8MB3_POLISH_CI(197),
  UTF8MB3_ESTONIAN_CI(198),
  UTF8MB3_SPANISH_CI(199),
  UTF8MB3_SWEDISH_CI(200),
  UTF8MB3_TURKISH_CI(201),
  UTF8MB3_CZECH_CI(202),
  UTF8MB3_DANISH_CI(203),
  UTF8MB3_LITHUANIAN_CI(204),
  UTF8MB3_SLOVAK_CI(205),
  UTF8MB3_SPANISH2_CI(206),
  UTF8MB3_ROMAN_CI(207),
  UTF8MB3_PERSIAN_CI(208),
  UTF8MB3_ESPERANTO_CI(209),
  UTF8MB3_HUNGARIAN_CI(210),
  UTF8MB3_SINHALA_CI(211),
  UTF8MB3_GERMAN2_CI(212),
  UTF8MB3_CROATIAN_CI(213),
  UTF8MB3_UNICODE_520_CI(214),
  UTF8MB3_VIETNAMESE_CI(215),
  UTF8MB4_GENERAL_CI(45),
  UTF8MB4_BIN(46),
  UTF8MB4_UNICODE_CI(224),
  UTF8MB4_ICELANDIC_CI(225),
  UTF8MB4_LATVIAN_CI(226),
  UTF8MB4_ROMANIAN_CI(227),
  UTF8MB4_SLOVENIAN_CI(228),
  UTF8MB4_POLISH_CI(229),
  UTF8MB4_ESTONIAN_CI(230),
  UTF8MB4_SPANISH_CI(231),
  UTF8MB4_SWEDISH_CI(232),
  UTF8MB4_TURKISH_CI(233),
  UTF8MB4_CZECH_CI(234),
  UTF8MB4_DANISH_CI(235),
  UTF8MB4_LITHUANIAN_CI(236),
  UTF8MB4_SLOVAK_CI(237),
  UTF8MB4_SPANISH2_CI(238),
  UTF8MB4_ROMAN_CI(239),
  UTF8MB4_PERSIAN_CI(240),
  UTF8MB4_ESPERANTO_CI(241),
  UTF8MB4_HUNGARIAN_CI(242),
  UTF8MB4_SINHALA_CI(243),
  UTF8MB4_GERMAN2_CI(244),
  UTF8MB4_CROATIAN_CI(245),
  UTF8MB4_UNICODE_520_CI(246),
  UTF8MB4_VIETNAMESE_CI(247),
  UTF8MB4_0900_AI_CI(255),
  UTF8MB4_DE_PB_0900_AI_CI(256),
  UTF8MB4_IS_0900_AI_CI(257),
  UTF8MB4_LV_0900_AI_CI(258),
  UTF8MB4_RO_0900_AI_CI(259),
  UTF8MB4_SL_0900_AI_CI(260),
  UTF8MB4_PL_0900_AI_CI(261),
  UTF8MB4_ET_0900_AI_CI(262),
  UTF8MB4_ES_0900_AI_CI(263),
  UTF8MB4_SV_0900_AI_CI(264),
  UTF8MB4_TR_0900_AI_CI(265),
  UTF8MB4_CS_0900_AI_CI(266),
  UTF8MB4_DA_0900_AI_CI(267),
  UTF8MB4_LT_0900_AI_CI(268),
  UTF8MB4_SK_0900_AI_CI(269),
  UTF8MB4_ES_TRAD_0900_AI_CI(270),
  UTF8MB4_LA_0900_AI_CI(271),
  UTF8MB4_EO_0900_AI_CI(273),
  UTF8MB4_HU_0900_AI_CI(274),
  UTF8MB4_HR_0900_AI_CI(275),
  UTF8MB4_VI_0900_AI_CI(277),
  UTF8MB4_0900_AS_CS(278),
  UTF8MB4_DE_PB_0900_AS_CS(279),
  UTF8MB4_IS_0900_AS_CS(280),
  UTF8MB4_LV_0900_AS_CS(281),
  UTF8MB4_RO_0900_AS_CS(282),
  UTF8MB4_SL_0900_AS_CS(283),
  UTF8MB4_PL_0900_AS_CS(284),
  UTF8MB4_ET_0900_AS_CS(285),
  UTF8MB4_ES_0900_AS_CS(286),
  UTF8MB4_SV_0900_AS_CS(287),
  UTF8MB4_TR_0900_AS_CS(288),
  UTF8MB4_CS_0900_AS_CS(289),
  UTF8MB4_LT_0900_AS_CS(291),
  UTF8MB4_SK_0900_AS_CS(292),
  UTF8MB4_ES_TRAD_0900_AS_CS(293),
  UTF8MB4_LA_0900_AS_CS(294),
  UTF8MB4_EO_0900_AS_CS(296),
  UTF8MB4_HU_0900_AS_CS(297),
  UTF8MB4_VI_0900_AS_CS(300),
  UTF8MB4_0900_AS_CI(305),
  UTF8MB4_RU_0900_AI_CI(306),
  UTF8MB4_0900_BIN(309),
  UTF8MB4_NB_0900_AI_CI(310),
  UTF8MB4_NN_0900_AI_CI(312),
  UTF8MB4_SR_LATN_0900_AI_CI(314),
  UTF8MB4_BS_0900_AI_CI(316),
  UTF8MB4_BG_0900_AI_CI(318),
  UTF8MB4_GL_0900_AI_CI(320),
  UTF8MB4_GL_0900_AS_CS(321),
  UTF8MB4_MN_CYRL_0900_AI_CI(322);

  private static final String ACCENTS = "utf8mb4_0900_as_cs.2";
  private static final String CASE = "utf8mb4_0900_as_cs.3";

  private static final Map<Integer, Collation> BY_ID =
      Maps.uniqueIndex(List.of(values()), Collation::id);

  private final int id;
  private final CharacterSet characterSet = CharacterSet.valueOf(name().replaceFirst("_.*", ""));
  private final boolean padSpace =
      characterSet != CharacterSet.BINARY && !name().contains("_0900_");
  private final boolean caseInsensitive = name().endsWith("_CI");

  /** Threads may race to set it: a collator has only final fields, and any of them will do. */
  private @Nullable Collator collator;

  Collation(int id) {
    this.id = id;
  }

  public static @Nullable Collation byId(int id) {
    return BY_ID.get(id);
  }

  /** Finds a collation by its name in any case, or fails. {@code utf8_} means {@code utf8mb3_}. */
  public static Collation named(String name) {
    String wanted = name.toUpperCase(Locale.ROOT).replace("UTF8_", "UTF8MB3_");
    Collation found = Enums.getIfPresent(Collation.class, wanted).orNull();
    if (found != null) {
      return found;
    }
    throw wanted.matches(".*_(CI|CS|KS|BIN)")
            && CharacterSet.isInMySql(name.replaceFirst("_.*", ""))
        ? SqlException.notSupported("the collation " + name)
        : new SqlException(ErrorCode.UNKNOWN_COLLATION, name);
  }

  /** MySQL's number for it, used on the wire and on disk. */
  public int id() {
    return id;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public CharacterSet characterSet() {
    return characterSet;
  }

  /** Whether trailing spaces make no difference to a comparison. */
  public boolean padSpace() {
    return padSpace;
  }

  public boolean isCaseInsensitive() {
    return caseInsensitive;
  }

  /** Whether it orders text by its bytes or code points. */
  public boolean isBin() {
    return name().endsWith("_BIN");
  }

  /** Whether i and I are the other cases of İ and ı, and not of each other. */
  public boolean hasTurkishCase() {
    return this == UTF8MB4_TURKISH_CI
        || this == UTF8MB3_TURKISH_CI
        || characterSet() == CharacterSet.LATIN5;
  }

  public Collator collator() {
    Collator known = collator;
    if (known == null) {
      known = newCollator();
      collator = known;
    }
    return known;
  }

  private Collator newCollator() {
    if (this == BINARY || (isBin() && (characterSet.isUnicode() || this == ASCII_BIN))) {
      return padSpace ? new PaddedBinaryCollator() : new BinaryCollator();
    }
    if (!characterSet.isUnicode()) {
      return new WeightCollator(new WeightTable(sqlName()), padSpace);
    }
    // The forms of Unicode share their weights.
    Collation shared = valueOf("UTF8MB4" + name().substring(characterSet.name().length()));
    Collation base = shared.base();
    return switch (base) {
      case UTF8MB4_0900_AS_CI ->
          new LevelCollator(UTF8MB4_0900_AI_CI.collator(), new WeightTable(ACCENTS));
      case UTF8MB4_0900_AS_CS ->
          new LevelCollator(
              new WeightCollator(table(UTF8MB4_0900_AI_CI.sqlName(), 1), false),
              table(ACCENTS, 2),
              table(CASE, 3));
      default -> new WeightCollator(shared.table(base.sqlName(), 1), padSpace);
    };
  }

  /** The collation whose weight files one of utf8mb4 starts from. */
  private Collation base() {
    return switch (this) {
      case UTF8MB4_GENERAL_CI, UTF8MB4_UNICODE_520_CI, UTF8MB4_0900_AS_CI -> this;
      // These put the Cyrillic script elsewhere, which moves too many weights for a tailoring.
      case UTF8MB4_RU_0900_AI_CI, UTF8MB4_BG_0900_AI_CI, UTF8MB4_MN_CYRL_0900_AI_CI ->
          UTF8MB4_RU_0900_AI_CI;
      case UTF8MB4_HR_0900_AI_CI, UTF8MB4_BS_0900_AI_CI, UTF8MB4_SR_LATN_0900_AI_CI ->
          UTF8MB4_HR_0900_AI_CI;
      default ->
          padSpace ? UTF8MB4_UNICODE_CI : caseInsensitive ? UTF8MB4_0900_AI_CI : UTF8MB4_0900_AS_CS;
    };
  }

  private WeightTable table(String file, int level) {
    boolean ofLanguage = !name().matches("UTF8MB4_(GENERAL|UNICODE|0900)_.*");
    return new WeightTable(file, ofLanguage ? new Tailoring(sqlName(), level) : null);
  }
}
