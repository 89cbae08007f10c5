s = 1; for(i = 1, 10^7, s = (31*s + i*i) % 1000003); print(s)
