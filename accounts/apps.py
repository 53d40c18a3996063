from django.apps import AppConfig
from django.db.models.signals import pre_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.mfa.signals import authenticator_added

        from accounts.directory import site_records
        from accounts.sign_in import two_factor

        authenticator_added.connect(two_factor.sign_out_elsewhere)
        pre_save.connect(site_records.on_saving_holder, sender="accounts.Holder")
