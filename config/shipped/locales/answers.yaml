# Short answers in the other languages that are commonest on Telegram. They count in every task.
# The keys are those of en/typed.yaml, each with the revision from which a round understands it.
ar:
  "yes@2": نعم, أجل, اجل, ايوه, أيوه, ايوا, موافق, أكيد, اكيد
  "no@2": لا, كلا, ليس الآن
  agreement@2: حسنا, حسنًا, حسناً, تمام, طيب
  courtesies@2: شكرا, شكرًا, شكراً, جزيلا, جزيلًا, جزيلاً, لك, من فضلك
de:
  "yes@2": ja, jawohl, einverstanden, gerne, weiter
  "no@2": nein, nee, nicht jetzt, lieber nicht
  agreement@2: in ordnung, alles klar, passt
  courtesies@2: danke, dankeschön, danke schön, danke sehr, vielen dank, bitte
es:
  "yes@2": sí, si, claro, adelante
  "no@2": ahora no, todavía no
  agreement@2: vale, de acuerdo, dale, está bien
  courtesies@2: gracias, muchas gracias, por favor
  receipts@2: perfecto, genial, entendido
fa:
  "yes@2": بله, بلی, آره, اره, حتما
  "no@2": نه, خیر, نخیر
  agreement@2: باشه, اوکی
  courtesies@2: ممنون, ممنونم, خیلی ممنون, مرسی, متشکرم, سپاس, لطفا
fr:
  "yes@2": oui, ouais, bien sûr, vas-y
  "no@2": non, pas maintenant
  agreement@2: d'accord, d’accord, ça marche
  courtesies@2: merci, merci beaucoup, s'il vous plaît, s’il vous plaît, svp, stp
  receipts@2: parfait, compris
hi:
  "yes@2": हाँ, हां, जी हाँ, जी हां, haan, ji haan
  "no@2": नहीं, नही, जी नहीं, nahi, nahin
  agreement@2: ठीक है, theek hai, thik hai
  courtesies@2: धन्यवाद, शुक्रिया, कृपया, dhanyavad, dhanyawad, shukriya
id:
  "yes@2": ya, iya, setuju, lanjut, boleh
  "no@2": tidak, nggak, enggak, gak, jangan
  agreement@2: oke, baik, siap
  courtesies@2: terima kasih, terima kasih banyak, makasih, tolong
it:
  "yes@2": sì, certo
  "no@2": non ora
  agreement@2: va bene, d'accordo, d’accordo
  courtesies@2: grazie, grazie mille, per favore
  receipts@2: perfetto, capito
pt:
  "yes@2": sim, pode
  "no@2": não, nao, agora não
  agreement@2: tudo bem, beleza, combinado
  courtesies@2: obrigado, obrigada, muito obrigado, muito obrigada, valeu
  receipts@2: perfeito, entendi
ru:
  "yes@2": да, ага, конечно, давай, давайте
  "no@2": нет, не надо, не нужно, не сейчас
  agreement@2: ок, окей, хорошо, ладно
  courtesies@2: спасибо, спасибо большое, большое спасибо, спс, благодарю, пожалуйста
  receipts@2: понял, поняла, понятно, принято, отлично
tr:
  "yes@2": evet, tabii, devam
  "no@2": hayır, hayir, istemiyorum, gerek yok
  agreement@2: tamam, olur
  courtesies@2: teşekkürler, teşekkür ederim, çok teşekkürler, tesekkurler, sağ ol, sağol, lütfen
uk:
  "yes@2": так, звісно
  "no@2": ні, не треба
  agreement@2: добре, гаразд
  courtesies@2: дякую, дуже дякую, будь ласка
uz:
  "yes@2": xa, ҳа, albatta, ha albatta  # a bare `ha` may be a laugh
  "no@2": yo'q, yo‘q, yo’q, yoʻq, yoq, йўқ
  agreement@2: mayli, xo'p, xo‘p, xoʻp
  courtesies@2: rahmat, katta rahmat, раҳмат, рахмат, iltimos
vi:
  "yes@2": có, vâng, đồng ý
  "no@2": không, thôi
  agreement@2: được
  courtesies@2: cảm ơn, cám ơn, cảm ơn bạn, nhé, ạ
