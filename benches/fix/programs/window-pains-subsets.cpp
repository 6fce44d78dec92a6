#include <cstdio>
#include <algorithm>
#define REP(i,n) for(int i=0;i<(n);i++)

const int FULL = (1 << 9) - 1;
int need[9];
bool can[FULL + 1];

int main(){
  char buf[32];
  for(;;){
    scanf(" %s", buf);
    if(buf[0] == 'E') break;
    int f[4][4];
    REP(y,4) REP(x,4) scanf("%d", &f[y][x]);
    scanf(" %s", buf);

    std::fill(need, need + 9, 0);
    REP(w,9) REP(a,2) REP(b,2){
      int v = f[w / 3 + a][w % 3 + b] - 1;
      if(v != w) need[v] |= 1 << w;
    }
    std::fill(can, can + FULL + 1, false);
    can[0] = true;
    REP(s,FULL) if(can[s]) REP(w,9) if((need[w] & s) == need[w]) can[s | 1 << w] = true;
    printf("THESE WINDOWS ARE ");
    printf(can[FULL] ? "CLEAN\n" : "BROKEN\n");
  }
}
