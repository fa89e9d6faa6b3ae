"""Short fictional papers, one of each kind that needs its own care."""

RATS = """Lorvanide lowers blood pressure in salt-fed rats

Abstract

Hypertension is a leading cause of stroke worldwide. We aimed to test whether lorvanide lowers blood pressure in rats. \
Rats were fed a high-salt diet and given lorvanide or water for 8 weeks. Blood pressure was significantly lower in \
treated rats than in control rats. We conclude that lorvanide lowers blood pressure in rats.

Methods

Forty male rats were housed in pairs. We measured blood pressure in the rats every week with a tail cuff.

Results

Systolic blood pressure was 128 mm Hg in treated rats and 161 mm Hg in control rats (p<0.001). \
Kidney weight did not differ between the groups.
"""

PROTOCOL = """Walking groups for knee pain: protocol for a randomised controlled trial

Abstract

Knee osteoarthritis is a common cause of pain in older adults. We aim to test whether walking groups reduce knee pain. \
Participants will be randomised to a walking group or to usual care. We will recruit 300 adults from 10 clinics.

Introduction

A previous trial reported that walking reduced pain in 64% of patients. Its follow-up was short.

Methods

Participants will be randomised by computer. The primary outcome will be knee pain at 12 months. \
Adverse events will be recorded at each visit.

Funding

This trial is funded by the Fictional Joint Trust.
"""

COHORT = """Association between tea drinking and gout: a prospective cohort study

Abstract

Gout is a common and painful form of arthritis. We aimed to examine whether tea drinking is associated with gout. \
This cohort study included 9,120 adults who were followed for 11 years. Daily tea drinking was associated with a lower \
risk of gout (hazard ratio 0.80, 95% CI 0.70 to 0.91). \
In conclusion, tea drinking was associated with a lower risk of gout.

Methods

Participants reported their diet in a questionnaire. Cases of gout were found in hospital records.

Results

During follow-up, 412 participants developed gout. Median survival after a diagnosis of kidney failure was 31 months.

Discussion

A limitation is that tea drinking was self-reported, which may have caused bias.
"""

CASE = """Hair loss after zorbatinib: a case report

Abstract

Zorbatinib is a tablet for kidney cancer. We report a case of sudden hair loss in a patient with kidney cancer. \
A 58-year-old woman was started on zorbatinib. She developed alopecia after three cycles of zorbatinib. \
The dose was halved, and her hair grew back in the months that followed.
"""

NULL_TRIAL = """Chanting versus rest for tension headache: a randomised trial

Abstract

Background: Tension headache is a common cause of missed work. We aimed to compare chanting with rest.

Methods: We randomly assigned 180 adults to chanting or rest for 8 weeks.

Results: At 8 weeks, 31% in the chanting group and 34% in the rest group were free of headache (p=0.66).

Conclusions: Chanting does not appear to be more effective than rest for tension headache.

Competing interests

The authors declare that they have no competing interests.
"""
