from django.contrib import admin

from frontend.desk.case_admin import CaseAdmin
from frontend.desk.log_admin import VerdictAdmin
from games.fairplay.models import Case, Verdict

admin.site.register(Case, CaseAdmin)
admin.site.register(Verdict, VerdictAdmin)
