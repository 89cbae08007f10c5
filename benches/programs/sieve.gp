n = 10^7; open = vectorsmall(n, i, 1); found = 0;
for(p = 2, n, if(open[p], found++; forstep(k = p*p, n, p, open[k] = 0))); print(found)
