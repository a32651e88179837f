stara biblioteka stoi na końcu najdłuższej ulicy w mieście .
każdego ranka bibliotekarka otwiera okna i podlewa kwiaty .
pierwsi czytelnicy czekają pod drzwiami przed ósmą .
najstarszy czytelnik czyta najnowszą gazetę .
najmłodszy czytelnik szuka książki o pociągach .
nauczyciel pracuje przy najmniejszym stole .
tłumaczy długą opowieść dla swoich uczniów .
tłumaczenie jest trudniejsze , niż się spodziewał .
dobry tłumacz czyta powoli i pisze uważnie .
niektóre słowa są krótkie , a inne słowa są znacznie dłuższe .
najkrótsze słowa są często najtrudniejsze do przetłumaczenia .
nauczyciel zapisuje każde nieznane słowo w małym zeszycie .
szukał jednego słowa w największym słowniku .
słownik był na najwyższej półce , a drabina była zepsuta .
nowsze słowniki są na najniższej półce .
bibliotekarka pomogła mu , a on uprzejmie jej podziękował .
po południu uczniowie przychodzą do czytelni .
uczą się nowego języka z nauczycielem .
nauka języka to powolna praca , ale to pożyteczna praca .
szybsi uczniowie pomagają wolniejszym uczniom .
jedna uczennica pisze list do starszego brata .
jej brat pracuje na największym dworcu w kraju .
pracował na mniejszym dworcu , kiedy był młodszy .
najszybsze pociągi nie zatrzymują się w najmniejszych miastach .
najwolniejszy pociąg jest najtańszy i nigdy nie jest pusty .
robotnicy budują nowy most nad rzeką .
nowy most będzie wyższy i dłuższy niż stary most .
budowniczowie zaczęli w najzimniejszym tygodniu zimy .
rzeka jest niższa latem i wyższa wiosną .
dzieci bawią się nad wodą i obserwują robotników .
malarz maluje most , rzekę i dzieci .
namalował stary most , kiedy był studentem .
jego najstarszy obraz wisi w czytelni biblioteki .
czytelnicy lubią ten obraz , ale malarz jest z niego niezadowolony .
uważa , że woda powinna być ciemniejsza , a niebo jaśniejsze .
w najcieplejsze dni bibliotekarka wynosi stoły do ogrodu .
ogród jest cichy , a czytelnicy rozmawiają cicho .
pisarka czyta dzieciom swoją najnowszą opowieść .
opowieść jest o niedbałym królu i starannym ogrodniku .
król chciał mieć najwyższą wieżę i największy ogród .
ogrodnik posadził najmniejsze drzewo i czekał .
wieża była bezużyteczna , ale drzewo rosło wyżej każdego roku .
dzieci słuchały uważnie i zadawały niekończące się pytania .
pisarka odpowiadała na każde pytanie powoli i uprzejmie .
nauczyciel chciał przetłumaczyć opowieść na inny język .
zaczął wieczorem i pracował do rana .
przetłumaczona opowieść była krótsza , ale słowa były dłuższe .
uczniowie uczą się nowych słów z jego tłumaczenia .
nieznane słowo jest łatwiejsze , kiedy jego części są znane .
wieczorem bibliotekarka zamyka okna i liczy książki .
ostatni czytelnik wciąż czyta przy najmniejszym stole .
ulica robi się ciemniejsza , a ostatni pociąg odjeżdża z dworca .
