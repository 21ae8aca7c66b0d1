"""The English word lists. An abbreviation in lower case also covers its capitalised form."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: Abbreviations that lead up to something, so that no sentence ends with them.
LEADING = _words(
    """Adm. Amb. Asst. Atty. Brig. Capt. Cdr. Cmdr. Col. Cpl. Det. Dr. Drs. Fr. Ft. Gen. Gov. Hon.
    Insp. Lieut. Lt. Maj. Messrs. Mlle. Mme. Mr. Mrs. Ms. Msgr. Mt. Mx. Pfc. Pres. Prof. Profs. Pvt.
    Rep. Reps. Rev. Revd. Rt. Sen. Sens. Sgt. Supt. mr. mrs. dr.
    approx. attn. cf. e.g. eg. esp. excl. i.e. ie. incl. viz. vs."""
)

#: Abbreviations that keep their period even where it also ends the sentence.
GENERAL = _words(
    """Assn. Assoc. Ave. Bldg. Blvd. Bros. Cir. Co. Corp. Cos. Ct. Esq. Hwy. Inc. Inst. Intl. Jr.
    Ln. Ltd. Mfg. Natl. Pkwy. Pty. Rd. Sq. Sr. St. Ste. Univ. B.Eng. B.Tech. D.Phil. M.Eng. M.Phil.
    Jan. Feb. Apr. Aug. Sept. Oct. Nov. Dec. Mon. Tue. Tues. Thu. Thur. Thurs. Fri.
    Fig. Figs. al. appt. ave. avg. blvd. corp. dept. eds. eq. eqs. etc. govt. ibid. inc. ltd. misc.
    pp. st. vol. vols."""
)

#: Abbreviations unless a sentence plainly ends there, as units often do.
DOUBTFUL = _words(
    "ca. ed. est. ft. gal. hr. hrs. lb. lbs. mos. oz. pt. pts. sq. tbsp. tsp. wk. wks. yr. yrs."
)

#: Abbreviations before a number; elsewhere they are usually words.
NUMBERED = _words(
    """Al. Art. Ed. Gal. Sat. Sun. Wed. apt. ch. chap. ext. fax. fig. figs. max. min. no. nos. op.
    para. ph. ref. refs. rm. sec. sect. tel. ver."""
)

#: Words that are followed by a letter which is no initial, as in "plan B".
LETTERED = _words(
    """annex appendix category class exhibit grade group hepatitis model option part phase plan
    schedule section series type vitamin war"""
)

#: Words that seldom have a capital except at the start of a sentence.
OPENERS = _words(
    """A About According After Afterwards Again All Also Although Among An And Another Any Anyone
    Anyway Are As At Because Before Besides Both But By Can Could Despite Did Does During Each Even
    Eventually Every Everybody Everyone Everything Finally Following For From Furthermore Had Has
    Have He Her Here His How However I If In Indeed Instead Is It Its Just Later Let Many Maybe
    Meanwhile Moreover Most Much My Neither Nevertheless No Nobody None Nor Not Nothing Now Of On
    Once One Only Or Other Others Otherwise Our Perhaps Please Several She Should Since So Some
    Somebody Someone Something Sometimes Such Thank Thanks That The Their Then There Therefore These
    They This Those Though Thus To Today Under Unfortunately Unless Until Very Was We Were What When
    Where Whether Which While Who Why With Without Would Yes Yet You Your"""
)

#: Words that something must follow, so that a capital after them starts no sentence.
LINKING = _words(
    """a about and as at but by called for from in into like of on or said says than that the to
    with"""
)

#: Words of someone who speaks for themselves, and may well exclaim or go on without a capital.
PERSONAL = _words(
    "greetings hello hey hi how i love me my our please thank thanks us we welcome what you your"
)

#: Names that are written with an exclamation mark.
EXCLAIMED_NAMES = _words("Jeopardy Joomla Panic Wham Yahoo Yum")

MONTHS = _words("Jan Feb Mar Apr May Jun Jul Aug Sep Sept Oct Nov Dec")

#: Units that spaCy leaves attached to their number.
UNITS = _words(
    """am pm AM PM a.m. p.m. k b bn mn mln MM Hz kHz MHz GHz kW kWh MW MWh GW kV mAh rpm ml mL
    lbs mi ms sec secs min mins minutes hr hrs hours days weeks months yr yrs years percent kbps
    Mbps px"""
)

CURRENCY_CODES = _words("AUD CAD CHF EUR GBP INR JPY Rs USD")

#: spaCy's special cases that do more harm than good: "Wed" is seldom "We'd", and a letter's
#: period depends on its context.
DROPPED_SPECIAL_CASES = _words("id Id wed Wed 8) ):") | {
    f"{letter}." for letter in "abcdefghijklmnopqrstuvwxyz"
}
